#include "lib/project/ConfigFile.h"
#include "lib/rewrite/Marks.h"
#include "lib/rewrite/Patch.h"
#include "lib/rewrite/Transaction.h"
#include "lib/source/Error.h"
#include "tools/revz/Console.h"
#include "tools/revz/Migration.h"

#include <algorithm>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>

namespace revz {

/// Folders that were migrated on their own. Their sites must not be mirrored again.
static std::vector<std::string> reversedFolders(Sources &Files) {
  std::vector<std::string> Folders;
  for (const std::string &Path : Files.paths())
    if (llvm::StringRef Folder = Path; Folder.consume_back(ConfigFileName) && Folder.ends_with("/") &&
                                       parseConfig(Files.read(Path)->text()).Scene == Convention::Reversed)
      Folders.push_back(Folder.str());
  return Folders;
}

/// A folder that is migrated without the rest becomes a project of its own, with its own record.
static std::string configPathOfPart(const std::string &Typed, Project &Tree) {
  if (Tree.sources().read(ConfigFileName) || !llvm::sys::fs::is_directory(Typed))
    throw Error("depth is also used outside " + Typed + ", and half a migration is a black screen. Migrate " +
                Tree.root() + " as a whole, or make a folder a project of its own with `revz init FOLDER`");
  return Tree.projectPath(Typed) + "/" + ConfigFileName;
}

static FileChange recordOf(const std::vector<Task> &Tasks, const std::string &Path, Project &Tree) {
  const size_t FolderLength = Path.size() - std::string_view(ConfigFileName).size();
  std::vector<Allowance> Allowed;
  for (const Task &Item : Tasks)
    if (needsAllowance(Item) && commentLeader(*Tree.sources().read(Item.Where.Path)) != "//")
      if (const Allowance Entry{Item.Where.Path.substr(FolderLength), Item.Rule};
          !std::ranges::count(Allowed, Entry))
        Allowed.push_back(Entry);
  const SourceFile *Old = Tree.sources().read(Path);
  const Convention Shadow = Tree.config().KeepShadowForward ? Convention::Forward : Convention::Reversed;
  return changeTo(Path, recordInConfig(Old ? Old->text() : "", Convention::Reversed, Shadow, Allowed),
                  Tree.sources());
}

Migration::Migration(const MigrateOptions &Options, const Run &State)
    : AlreadyReversed(State.standing() == Standing::Reversed) {
  Project &Tree = *State.Tree;
  const auto IsOutside = [&](const auto &Item) { return !Tree.isRequested(Item.Where.Path); };
  if (AlreadyReversed) {
    Tasks = State.Sorter.pending();
    std::erase_if(Tasks, IsOutside);
    if (Options.Unsafe) {
      State.choose(Tasks, Fix::Review);
      Changes = changesFor(Tasks, Marking::OnlyRemove, Tree.sources());
      llvm::append_range(Tasks, State.staleBinaries(Tasks));
    }
    return;
  }

  Tasks = State.Sorter.forMigration(State.Found.Chosen.Sites);
  for (const std::string &Folder : reversedFolders(Tree.sources()))
    std::erase_if(Tasks, [&](const Task &Item) { return Item.Where.Path.starts_with(Folder); });
  Outside =
      std::ranges::count_if(Tasks, [&](const Task &Item) { return IsOutside(Item) && Item.spoilsPicture(); });
  std::erase_if(Tasks, IsOutside);
  Gaps = State.Found.Gaps;
  std::erase_if(Gaps, IsOutside);

  State.choose(Tasks, Options.leastTrust());
  Changes = changesFor(Tasks, Marking::AddAndRemove, Tree.sources());
  if (!Changes.empty())
    Changes.push_back(recordOf(
        Tasks, Outside == 0 ? ConfigFileName : configPathOfPart(Options.Input.Paths.front(), Tree), Tree));
  llvm::append_range(Tasks, State.staleBinaries(Tasks));
}

size_t Migration::spoilers() const { return std::ranges::count_if(Tasks, &Task::spoilsPicture); }

bool Migration::leavesWork() const { return !isWhole() || std::ranges::any_of(Tasks, &Task::isLeft); }

Exit runMigrate(const MigrateOptions &Options) {
  const Run State(openProject(Options.Input), Command::Migrate);
  const Migration Plan(Options, State);
  const std::string &Root = State.Tree->root();
  const bool IsText = Options.Format == "text";
  // Finishing some of the pending sites makes nothing less whole.
  const bool Writes = Options.Write && (Plan.isWhole() || Options.Partial || Plan.AlreadyReversed);
  const Report Said = reportOf(Plan, Options, State, Writes);

  if (Writes)
    writeChanges(Root, Plan.Changes, Options.Backup);
  else if (!Options.Output.empty())
    saveWhole(Options.Output, patchOf(Plan.Changes, Root));
  else if (IsText && !Options.Write)
    printPatch(patchOf(Plan.Changes, Root));
  printReport(Said, Options, IsText ? llvm::errs() : llvm::outs());
  if (!IsText && !Said.Headline.empty())
    llvm::errs() << Said.Headline << '\n';
  return Plan.leavesWork() || State.hasFailed() ? Exit::WorkLeft : Exit::Done;
}

} // namespace revz
