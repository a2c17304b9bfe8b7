#include "lib/project/Project.h"

#include "lib/project/CachedAnalysis.h"
#include "lib/project/ConfigFile.h"
#include "lib/project/GitTree.h"
#include "lib/project/Lanes.h"
#include "lib/project/Repository.h"
#include "lib/project/Root.h"
#include "lib/shader/Recognition.h"
#include "lib/shader/ShaderParser.h"
#include "lib/source/Error.h"
#include "lib/source/Paths.h"

#include <algorithm>

namespace revz {

struct Project::State {
  ProjectOptions Options;
  std::string Here;
  std::string Root;
  std::vector<std::string> Requested;
  std::shared_ptr<Repository> Git;
  std::shared_ptr<GitTree> Index;
  BuildFlags Build;
  Cache Stored;
  Config Settings;
  std::shared_ptr<ProjectSources> Files;
  std::shared_ptr<ParserPool> Parsers;
  bool IsLastCommit = false;
  std::optional<Outcome> Recalled; ///< The last commit's, for `check`.
  /// Under --staged. It has no Index before the first commit, and no Files if its settings are faulty.
  std::shared_future<std::shared_ptr<State>> LastCommit;
  /// The cache is written while the report is.
  std::shared_future<void> Storing;

  static std::shared_ptr<State> openLastCommit(State Like, const std::string &WorkTree);
  void load(const std::shared_ptr<FileTree> &Tree);
  std::optional<SourceFile> readConfig(FileTree &Tree) const;
  RunInput inputFor(Command Mode) { return {Root, Settings, Build, *Files, *Parsers, Options, Mode}; }
  void warmUpParser();
};

std::optional<SourceFile> Project::State::readConfig(FileTree &Tree) const {
  const std::unique_ptr<FileTree> Disk = openDiskTree(Root, Git);
  if (const std::optional<std::string> Target = Disk->targetOf(ConfigFileName);
      Target && isWithin(*Target, ".."))
    throw Error(std::string(ConfigFileName) + " is a link to a file outside the project");
  std::optional<std::string> Bytes = Tree.read(ConfigFileName);
  // A configuration that git does not track counts under --staged too.
  if (!Bytes)
    Bytes = Disk->read(ConfigFileName);
  return Bytes ? std::optional(SourceFile(ConfigFileName, std::move(*Bytes))) : std::nullopt;
}

void Project::State::load(const std::shared_ptr<FileTree> &Tree) {
  std::optional<SourceFile> ConfigFile = readConfig(*Tree);
  Settings = parseConfig(ConfigFile ? ConfigFile->text() : "");
  Settings.KeepShadowForward = Options.KeepShadowForward;
  Settings.InfiniteFar = Options.InfiniteFar;
  Settings.OffersEdits = Options.OffersEdits;
  Settings.Defines.insert(Settings.Defines.end(), Options.Defines.begin(), Options.Defines.end());

  std::vector<std::string> Folders;
  for (const std::string &Typed : Options.IncludePaths)
    if (const std::string Folder = locate(Typed, Here); isWithin(Folder, Root))
      Folders.push_back(relativePath(Folder, Root));
  Folders.insert(Folders.end(), Settings.IncludePaths.begin(), Settings.IncludePaths.end());
  Folders.insert(Folders.end(), Build.IncludePaths.begin(), Build.IncludePaths.end());
  Settings.IncludePaths = Folders;

  Files = std::make_shared<ProjectSources>(Tree, discover(*Tree, Settings, Requested), Settings.IncludePaths);
  if (ConfigFile)
    Files->adopt(std::move(*ConfigFile));
}

/// Starting glslang takes longer than all else in a run, and the file that was staged last is a good guess at
/// whether it is needed.
void Project::State::warmUpParser() {
  const std::string Path = Index->newestPath();
  if (!mayBeShader(Path) || isHostPath(Path))
    return;
  const SourceFile File(Path, Index->read(Path).value_or(""));
  if (isShader(Path, File.text()))
    Parsers->expectShader(shaderLanguageOf(Path, File.text()));
}

std::shared_ptr<Project::State> Project::State::openLastCommit(State Like, const std::string &WorkTree) {
  // libgit2's objects serve one thread each.
  Like.Git = std::make_shared<Repository>(WorkTree);
  Like.IsLastCommit = true;
  if (!Like.Git->committedIndex())
    return std::make_shared<State>(std::move(Like));
  Like.Index = std::make_shared<GitTree>(Like.Root, Like.Git, GitTree::Revision::Committed);
  try {
    Like.load(Like.Index);
    Like.Recalled = CachedAnalysis(Like.inputFor(Command::Check), Like.Stored).recall();
  } catch (const Error &) {
    // The staged change may be the very one that repairs the configuration.
    Like.Files = nullptr;
  }
  return std::make_shared<State>(std::move(Like));
}

Project::Project(const ProjectOptions &Options) : Self(std::make_unique<State>()) {
  Self->Options = Options;
  Self->Here = locate(Options.WorkingDirectory, ".");
  const RootFolders Found = findRoot(Options.Paths, Self->Here);
  Self->Root = Found.Project;
  for (const std::string &Typed : Options.Paths)
    Self->Requested.push_back(projectPath(Typed));
  if (!Options.BuildDirectory.empty())
    Self->Build = readCompileDatabase(locate(Options.BuildDirectory, Self->Here), root());
  if (Options.UseCache)
    Self->Stored = Cache(Found.WorkTree);
  Self->Parsers = std::make_shared<ParserPool>(Self->Stored, laneCountFor(Options.Jobs), Options.Limits);
  if (Options.Staged)
    Self->Parsers->expectWork();
  Self->Git = std::make_shared<Repository>(Found.WorkTree);
  if (!Options.Staged) {
    Self->load(openDiskTree(root(), Self->Git));
    return;
  }
  const State Unloaded = *Self;
  Self->Index = std::make_shared<GitTree>(root(), Self->Git, GitTree::Revision::Staged);
  Self->warmUpParser();
  Self->LastCommit = std::async(std::launch::async, State::openLastCommit, Unloaded, Found.WorkTree);
  Self->load(Self->Index);
}

Project::Project(std::unique_ptr<State> Opened) : Self(std::move(Opened)) {}
Project::~Project() = default;

const std::string &Project::root() const { return Self->Root; }
const Config &Project::config() const { return Self->Settings; }
Sources &Project::sources() { return *Self->Files; }

std::string Project::projectPath(const std::string &Typed) const {
  const std::string Real = locate(Typed, Self->Here);
  if (!isWithin(Real, root()))
    throw Error(Typed + " is outside the project at " + root());
  return relativePath(Real, root());
}

std::string Project::displayPath(const std::string &Path) const {
  return relativePath(joinPath(root(), Path), Self->Here);
}

bool Project::isRequested(const std::string &Path) const {
  return Self->Requested.empty() || std::ranges::any_of(Self->Requested, [&](const std::string &Folder) {
           return isWithin(Path, Folder);
         });
}

Outcome Project::analyze(Command Mode, const Progress &Report) {
  if (Self->Recalled && Mode == Command::Check)
    return *std::exchange(Self->Recalled, std::nullopt);
  CachedAnalysis Work(Self->inputFor(Mode), Self->Stored);
  std::optional<Outcome> Known = Work.recall();
  // The next run is more like the index than like the last commit.
  return Known ? std::move(*Known) : std::move(Work).compute(Report, !Self->IsLastCommit, Self->Storing);
}

void Project::inspect(Command Mode, const std::function<void(Analysis &)> &Use, const Progress &Report) {
  const Inventory None;
  Inventory Current = takeInventory(*Self->Files, None, laneCountFor(Self->Options.Jobs));
  Pipeline(Self->inputFor(Mode), Current, None, Report).inspect(Use);
}

bool Project::isStaged(const std::string &Path) const {
  if (!Self->LastCommit.valid())
    return false;
  // That tree has read the last commit already.
  const std::shared_ptr<GitTree> &Committed = Self->LastCommit.get()->Index;
  return (Committed ? Committed : Self->Index)->isStaged(Path);
}

bool Project::hasUnstagedChanges(const std::string &Path) const {
  return Self->Index && Self->Index->hasUnstagedChanges(Path);
}

std::unique_ptr<Project> Project::lastCommit() const {
  State &Committed = *Self->LastCommit.get();
  if (!Committed.Files)
    return nullptr;
  // Its analysis starts from what this one has stored.
  if (!Committed.Recalled && Self->Storing.valid())
    Self->Storing.wait();
  auto Opened = std::make_unique<State>(std::exchange(Committed, State{.Index = Committed.Index}));
  return std::unique_ptr<Project>(new Project(std::move(Opened)));
}

} // namespace revz
