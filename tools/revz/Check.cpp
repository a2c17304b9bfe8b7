#include "lib/report/Baseline.h"
#include "lib/report/Wording.h"
#include "lib/rewrite/Patch.h"
#include "lib/rewrite/Transaction.h"
#include "lib/source/Error.h"
#include "tools/revz/Console.h"
#include "tools/revz/Run.h"

#include <algorithm>
#include <llvm/ADT/STLExtras.h>
#include <set>

namespace revz {
namespace {

class Check {
public:
  explicit Check(const CheckOptions &Options)
      : Options(Options), State(openProject(Options.Input), Command::Check), Tree(*State.Tree),
        Tasks(State.Sorter.forCheck(State.Found.Chosen.Sites)) {}

  Exit updateBaseline() {
    if (baselinePath().empty())
      throw Error("--update-baseline needs --baseline FILE, or `baseline` in .revz.toml");
    if (Options.Baseline.empty() && !isOwnFile(Tree.root(), Tree.config().Baseline))
      throw Error("the baseline that .revz.toml names is reached through a link or lies outside the project");
    saveWhole(baselinePath(), baselineOf(Tasks, Tree.sources()));
    const auto Count = std::ranges::count(Tasks, false, &Task::Pending);
    llvm::errs() << "Accepted " << counted(Count, "finding") << " in " << printable(baselinePath()) << ".\n";
    return Exit::Done;
  }

  /// Leaves the tasks and gaps that the baseline, the paths and the index ask for.
  void narrow() {
    if (!baselinePath().empty())
      Accepted = applyBaseline(Tasks, baselinePath(), Tree.sources());
    std::erase_if(Tasks, [&](const Task &Item) { return !Tree.isRequested(Item.Where.Path); });
    if (Options.Input.Staged)
      dropCommittedTasks();
    std::ranges::copy_if(State.Found.Gaps, std::back_inserter(Gaps),
                         [&](const Gap &Unread) { return isInScope(Unread.Where.Path); });
  }

  /// The number of tasks that --fix wrote or --diff showed.
  size_t fix() {
    if (isForward())
      return 0;
    State.choose(Tasks, Options.leastTrust());
    const std::vector<FileChange> Changes = changesFor(Tasks, Marking::OnlyRemove, Tree.sources());
    if (Options.Diff)
      printPatch(patchOf(Changes, Tree.root()));
    else
      writeChanges(Tree.root(), Changes, /*Backup=*/false);
    const size_t Count = std::ranges::count(Tasks, true, &Task::Done);
    Stale = State.staleBinaries(Tasks);
    llvm::append_range(Tasks, Stale);
    // What was checked, the files or the index, still holds these faults.
    for (Task &Item : Tasks)
      Item.Done = false;
    return Count;
  }

  void addStaleBinariesOf(const Check &Fixer) { llvm::append_range(Tasks, Fixer.Stale); }

  Exit finish(size_t Fixed) const {
    Report Said = State.report(Tasks, Gaps);
    if (isForward())
      Said.Headline = Options.Write || Options.Diff
                          ? "Nothing was fixed: this project uses forward depth throughout, and half a "
                            "migration is a black screen."
                          : "This project uses forward depth throughout. These sites change under reverse-Z.";
    if (Fixed > 0 && !Options.Diff)
      Said.Summary.push_back("Fixed " + counted(Fixed, "finding") +
                             (Options.Input.Staged ? " in the working tree." : "."));
    Said.Summary.push_back(tally());
    if (const std::string Next = nextStep(Fixed); !Next.empty())
      Said.Summary.push_back("Next: " + Next);
    printReport(Said, Options, Options.Diff ? llvm::errs() : llvm::outs());
    return hasFaults() || hasFailed() ? Exit::WorkLeft : Exit::Done;
  }

private:
  std::string baselinePath() const {
    const std::string &Configured = Tree.config().Baseline;
    return Options.Baseline.empty() && !Configured.empty() ? Tree.displayPath(Configured) : Options.Baseline;
  }
  bool isInScope(const std::string &Path) const {
    return Tree.isRequested(Path) && (!Options.Input.Staged || Tree.isStaged(Path));
  }
  bool hasFaults() const { return std::ranges::any_of(Tasks, &Task::isLeft); }
  bool hasFailed() const {
    return std::ranges::any_of(State.Found.Failed, [&](const std::string &Path) { return isInScope(Path); });
  }
  bool isForward() const { return State.standing() == Standing::Forward && hasFaults(); }

  /// Outside the staged files, only what the last commit did not have is the staged change's doing.
  void dropCommittedTasks() {
    const auto IsElsewhere = [&](const Task &Item) { return !Tree.isStaged(Item.Where.Path); };
    std::unique_ptr<Project> Committed =
        std::ranges::any_of(Tasks, IsElsewhere) ? Tree.lastCommit() : nullptr;
    if (!Committed)
      return;
    const Run Before(std::move(Committed), Command::Check);
    std::set<std::pair<Span, std::string>> Known;
    for (const Task &Item : Before.Sorter.forCheck(Before.Found.Chosen.Sites))
      Known.emplace(Item.Where, Item.Rule);
    std::erase_if(Tasks, [&](const Task &Item) {
      return IsElsewhere(Item) && Known.contains({Item.Where, Item.Rule});
    });
  }

  std::string tally() const {
    std::string Counts;
    for (const Severity Level : {Severity::Error, Severity::Warning, Severity::Note})
      if (const size_t Count = std::ranges::count(Tasks, Level, &Task::Level))
        Counts += (Counts.empty() ? "Found " : ", ") + counted(Count, nameOf(Level));
    return (Counts.empty() ? "No findings" : Counts) +
           (Accepted > 0 ? "; the baseline accepts " + counted(Accepted, "other") + "." : ".");
  }

  std::string nextStep(size_t Fixed) const {
    const auto Fixable = [&](Fix Trust) {
      return std::ranges::count_if(
          Tasks, [&](const Task &Item) { return Item.Confidence == Trust && !Item.Edits.empty(); });
    };
    if (isForward())
      return "`revz migrate -o reverse-z.patch` mirrors them all at once.";
    if (Fixed > 0 && Options.Diff)
      return "`--fix` in place of `--diff` makes these changes.";
    if (Fixed > 0 && Options.Input.Staged)
      return "Review the changes and stage them with `git add`.";
    if (Fixable(Fix::Exact) > 0)
      return "`revz check --fix` fixes " + counted(Fixable(Fix::Exact), "finding") + "; `--diff` shows how.";
    if (Fixable(Fix::Review) > 0)
      return "Review the guessed fixes; `revz check --fix --unsafe` applies them.";
    if (hasFaults())
      return "Edit these sites by hand. `revz explain RULE` says how; `// revz: allow RULE` accepts one.";
    return Gaps.empty() ? "" : "Look for depth logic in the places that were not analyzed.";
  }

  const CheckOptions &Options;
  Run State;
  Project &Tree;
  std::vector<Task> Tasks;
  std::vector<Task> Stale; ///< The compiled shaders that fix put out of date.
  std::vector<Gap> Gaps;
  size_t Accepted = 0;
};

} // namespace

Exit runCheck(const CheckOptions &Options) {
  if (Options.Diff && Options.Format != "text")
    throw Error("--diff and --format " + Options.Format + " both need the standard output");
  Check First(Options);
  if (Options.UpdateBaseline)
    return First.updateBaseline();
  First.narrow();
  const size_t Fixed = Options.Write || Options.Diff ? First.fix() : 0;
  if (Fixed == 0 || Options.Diff || Options.Input.Staged)
    return First.finish(Fixed);
  // The report is of the files as they are now, with their new line numbers.
  Check Second(Options);
  Second.narrow();
  Second.addStaleBinariesOf(First);
  return Second.finish(Fixed);
}

} // namespace revz
