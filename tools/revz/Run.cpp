#include "tools/revz/Run.h"

#include "lib/report/Findings.h"
#include "lib/report/Wording.h"
#include "lib/rewrite/Transaction.h"
#include "tools/revz/Console.h"

#include <algorithm>

namespace revz {

std::unique_ptr<Project> openProject(const ProjectOptions &Input) {
  auto Tree = std::make_unique<Project>(Input);
  if (!undoKilledWrite(Tree->root()))
    return Tree;
  llvm::errs() << "revz: an earlier run was killed while writing; its changes have been undone\n";
  return std::make_unique<Project>(Input);
}

Run::Run(std::unique_ptr<Project> Opened, Command Mode)
    : Tree(std::move(Opened)), Mode(Mode), Found(analyzeWithProgress(*Tree, Mode)),
      Sorter(Found, Tree->config(), Tree->sources()) {}

void Run::choose(std::vector<Task> &Tasks, Fix Least) const {
  chooseTasks(Tasks, Least, Tree->sources(), [&](const std::string &Path) -> std::string {
    if (!isOwnFile(Tree->root(), Path))
      return "Edit " + Tree->displayPath(Path) +
             " by hand: revz does not write through a link or outside the project.";
    if (Tree->hasUnstagedChanges(Path))
      return "Not fixed, since " + Tree->displayPath(Path) + " has unstaged changes: stage or stash them.";
    return "";
  });
}

std::vector<Task> Run::staleBinaries(const std::vector<Task> &Tasks) const {
  std::set<std::string> Changed;
  for (const Task &Item : Tasks)
    if (Item.Done)
      for (const Edit &Change : Item.Edits)
        Changed.insert(Change.Where.Path);
  return Sorter.forMigration(findStaleBinaries(Changed, Found.Shaders, Tree->sources()));
}

std::vector<Camera> Run::requestedCameras() const {
  std::vector<Camera> Cameras = Found.Cameras;
  std::erase_if(Cameras, [&](const Camera &Each) { return !Tree->isRequested(Each.Where.Path); });
  return Cameras;
}

std::string Run::placeOf(const Span &Where) const { return pathAndLine(locate(Where, *Tree)); }

bool Run::hasFailed() const {
  return std::ranges::any_of(Found.Failed, [&](const std::string &Path) { return Tree->isRequested(Path); });
}

static std::string vendoredLine(const Run &State) {
  constexpr size_t MostNamed = 5;
  const std::vector<std::string> &Paths = State.Found.Vendored;
  std::string Line = "Left alone as other people's code: ";
  for (size_t Index = 0; Index < std::min(Paths.size(), MostNamed); ++Index)
    Line += (Index == 0 ? "" : ", ") + State.Tree->displayPath(Paths[Index]);
  return Line +
         (Paths.size() > MostNamed ? " and " + std::to_string(Paths.size() - MostNamed) + " more." : ".");
}

Report Run::report(const std::vector<Task> &Tasks, const std::vector<Gap> &Gaps) const {
  Report Said{.IsMigration = Mode == Command::Migrate,
              .Findings = findingsOf(Tasks, *Tree),
              .Unanalyzed = remarksOf(Gaps, *Tree)};
  Said.Summary.push_back(
      "Read " + counted(Found.HostFiles, "C/C++ file") + " and " + counted(Found.ShaderFiles, "shader") +
      (Gaps.empty() ? "." : "; " + counted(Gaps.size(), "place") + " could not be analyzed."));
  if (!Found.Vendored.empty())
    Said.Summary.push_back(vendoredLine(*this));
  return Said;
}

} // namespace revz
