#include "lib/precision/Gain.h"
#include "lib/report/Wording.h"
#include "lib/source/Disk.h"
#include "tools/revz/Migration.h"

#include <algorithm>
#include <llvm/ADT/StringExtras.h>

namespace revz {

static std::string headlineOf(const Migration &Plan, bool Declined) {
  if (Plan.AlreadyReversed && Plan.spoilers() > 0)
    return "This project is already reversed, but its migration is not complete: " +
           counted(Plan.spoilers(), "site") + " still pending.";
  if (Plan.AlreadyReversed)
    return Plan.Changes.empty() ? "This project is already reversed. Nothing was changed." : "";
  std::vector<std::string> Left;
  if (Plan.spoilers() > 0)
    Left.push_back(counted(Plan.spoilers(), "site") + " left for you, without which the picture is wrong");
  if (Plan.Outside > 0)
    Left.push_back(counted(Plan.Outside, "site") + " outside the given path left forward");
  if (!Plan.Gaps.empty())
    Left.push_back(counted(Plan.Gaps.size(), "place") + " not analyzed, which could hold depth logic");
  if (Left.empty())
    return "";
  return "This migration is not complete: " + llvm::join(Left, "; ") + "." +
         (Declined ? " Nothing was written." : "");
}

static std::string tallyOf(const Migration &Plan, bool Written) {
  const auto Count = [&](auto Wanted) {
    return static_cast<size_t>(std::ranges::count_if(Plan.Tasks, Wanted));
  };
  const size_t Guesses = Count([](const Task &Item) { return Item.Done && Item.Confidence == Fix::Review; });
  const size_t Left = Count(&Task::isLeft);
  std::string Line = (Written ? "Rewrote " : "The patch rewrites ") + counted(Count(&Task::Done), "site");
  if (Guesses > 0)
    Line += " (" + std::to_string(Guesses) + " by a guess, to review)";
  Line += (Written ? " and changed " : " and changes ") + counted(Plan.Changes.size(), "file") + ".";
  return Left == 0 ? Line : Line + " Left for you: " + counted(Left, "site") + ".";
}

using Steps = std::vector<std::string>;

static Steps stepsAfterWriting(const Migration &Plan) {
  Steps Next;
  const auto IsGuess = [](const Task &Item) {
    return Item.spoilsPicture() && Item.Confidence == Fix::Review;
  };
  if (Plan.spoilers() > 0)
    Next.emplace_back(
        "Resolve the sites that are left and remove their `revz: pending` marks. `revz check` lists them.");
  if (std::ranges::any_of(Plan.Tasks, IsGuess))
    Next.emplace_back("For the marks that remain, `revz migrate --unsafe --write` applies the guesses.");
  if (Plan.spoilers() == 0 ? Plan.leavesWork() : !Plan.Gaps.empty())
    Next.emplace_back("See to whatever else is listed above.");
  Next.emplace_back("Build, and compare the picture. `revz init --hook` keeps the project reversed.");
  return Next;
}

static Steps nextStepsOf(const Migration &Plan, const MigrateOptions &Options, const Run &State,
                         bool Written) {
  if (Plan.Changes.empty() && !Plan.leavesWork())
    return Plan.AlreadyReversed ? Steps{"`revz check` finds what is still forward."} : Steps{};
  if (Plan.Changes.empty() || Written)
    return stepsAfterWriting(Plan);
  if (Options.Write)
    return {"Add `--partial` to write what revz can do and mark the sites that are left."};
  if (Options.Output.empty())
    return {std::string("Run again with `-o FILE` to save the patch, or with `--write") +
            (Plan.isWhole() || Plan.AlreadyReversed ? "" : " --partial") + "` to make the changes."};
  const std::string &Root = State.Tree->root();
  Steps Next = stepsAfterWriting(Plan);
  Next.insert(Next.begin(), "Apply " + Options.Output + " with `git apply`" +
                                (realPath(".") == Root ? "." : " in " + Root + "."));
  return Next;
}

static std::string precisionOf(const Migration &Plan, const Run &State) {
  const std::vector<Camera> Cameras = State.requestedCameras();
  if (!Cameras.empty() && !Plan.AlreadyReversed && !Plan.Changes.empty())
    return summaryOf(gainsOf(Cameras, Plan.Tasks, State.Tree->config().InfiniteFar,
                             [&](const Span &Where) { return State.placeOf(Where); }));
  const auto StaysFixed = [](const Task &Item) { return Item.Rule == "depth-format" && !Item.Done; };
  if (std::ranges::any_of(Plan.Tasks, StaysFixed))
    return "Precision improves only in a float depth buffer: see the depth-format findings, and "
           "`revz explain depth-format` for the steps.";
  return "";
}

Report reportOf(const Migration &Plan, const MigrateOptions &Options, const Run &State, bool Written) {
  Report Said = State.report(Plan.Tasks, Plan.Gaps);
  Said.Headline = headlineOf(Plan, /*Declined=*/Options.Write && !Written);
  if (!Plan.Changes.empty())
    Said.Summary.push_back(tallyOf(Plan, Written));
  else if (!Plan.AlreadyReversed)
    Said.Summary.emplace_back("Found no depth logic that revz can rewrite.");
  if (const size_t Count = std::ranges::count_if(Plan.Tasks, needsAllowance))
    Said.Summary.push_back(
        "Mirrored although reversed already, as an x-ray pass must be: " + counted(Count, "site") +
        ". If you had begun the migration by hand, use `revz check --fix` instead.");
  if (const std::string Gained = precisionOf(Plan, State); !Gained.empty())
    Said.Summary.push_back(Gained);
  if (const size_t Stale = std::ranges::count(Plan.Tasks, "stale-binary", &Task::Rule))
    Said.Summary.push_back("Rebuild " + counted(Stale, "compiled shader") +
                           " before you run the program: see stale-binary above.");
  const Steps Next = nextStepsOf(Plan, Options, State, Written);
  for (size_t Index = 0; Index < Next.size(); ++Index)
    Said.Summary.push_back((Index == 0 ? "Next: " : "Then: ") + Next[Index]);
  return Said;
}

} // namespace revz
