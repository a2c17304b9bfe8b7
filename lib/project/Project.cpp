#include "lib/project/Project.h"

#include "lib/project/ConfigFile.h"
#include "lib/project/Focus.h"
#include "lib/project/GitTree.h"
#include "lib/project/Pipeline.h"
#include "lib/project/Repository.h"
#include "lib/project/Root.h"
#include "lib/project/Wire.h"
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
  /// The files that a focused analysis leaves out.
  std::vector<std::string> SetAside;

  void load(const std::shared_ptr<FileTree> &Tree);
  std::optional<SourceFile> readConfig(FileTree &Tree) const;
  std::string outcomeKey(Command Mode) const;
  void focus(Pipeline &Stages, const Progress &Report);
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

/// Everything that an outcome depends on, but for the other files that parsers and rules choose to read.
std::string Project::State::outcomeKey(Command Mode) const {
  const Listing &Listed = Files->listing();
  std::vector<uint64_t> Digests;
  for (const std::string &Path : Listed.Files)
    if (mayBeSource(Path))
      Digests.push_back(Files->read(Path)->digest());
  std::string Key = wire::Writer::of(Mode, Settings.Text, Settings.KeepShadowForward, Settings.InfiniteFar,
                                     Settings.OffersEdits, Settings.Defines, Settings.IncludePaths,
                                     Listed.Files, Listed.Vendored, Digests, Files->oversized(), SetAside);
  for (const auto &[Link, Target] : Listed.Links)
    Key += wire::Writer::of(Link, Target);
  for (const auto &[Path, Defines] : Build.DefinesByFile)
    Key += wire::Writer::of(Path, Defines);
  return Key;
}

void Project::State::focus(Pipeline &Stages, const Progress &Report) {
  std::vector<std::string> Changed = Index->stagedPaths();
  if (std::ranges::any_of(Changed, mayBeSource))
    Stages.expectWork();
  const std::span<const Unit> Units = Stages.parse(Report);
  // A file that is there, and that no parser has read, changes no unit.
  std::erase_if(Changed, [&](const std::string &Path) {
    return !Files->loaded().contains(Path) && std::ranges::binary_search(Files->paths(), Path);
  });
  SetAside = filesApartFrom(Changed, Units);
}

Project::Project(const ProjectOptions &Options) : Self(std::make_unique<State>()) {
  Self->Options = Options;
  Self->Here = locate(Options.WorkingDirectory, ".");
  const RootFolders Found = findRoot(Options.Paths, Self->Here);
  Self->Root = Found.Project;
  Self->Git = std::make_shared<Repository>(Found.WorkTree);
  for (const std::string &Typed : Options.Paths)
    Self->Requested.push_back(projectPath(Typed));
  if (!Options.BuildDirectory.empty())
    Self->Build = readCompileDatabase(locate(Options.BuildDirectory, Self->Here), root());
  if (Options.UseCache)
    Self->Stored = Cache(Found.WorkTree);

  if (Options.Staged) {
    Self->Index = std::make_shared<GitTree>(root(), Self->Git, GitTree::Revision::Staged);
    Self->load(Self->Index);
  } else {
    Self->load(openDiskTree(root(), Self->Git));
  }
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
  Pipeline Stages(root(), config(), Self->Build, *Self->Files, Self->Stored, Self->Options);
  if (Self->Options.Staged && Self->Options.Focused)
    Self->focus(Stages, Report);
  const std::string Key = Self->outcomeKey(Mode);
  if (const std::optional<wire::SharedBytes> Bytes = Self->Stored.load(Key)) {
    wire::Reader In(*Bytes);
    Dependencies Used;
    Outcome Known;
    if (In.into(Used) && Used.holdIn(sources()) && In.into(Known))
      return Known;
  }

  Stages.parse(Report);
  Outcome Result = Stages.run(Mode, runRules, Self->SetAside);
  if (Stages.isRepeatable())
    Self->Stored.store(Key, wire::Writer::of(Stages.dependencies(), Result));
  Self->Stored.prune();
  return Result;
}

void Project::inspect(Command Mode, const std::function<void(Analysis &)> &Use, const Progress &Report) {
  Pipeline Stages(root(), config(), Self->Build, *Self->Files, Self->Stored, Self->Options);
  Stages.parse(Report);
  Stages.run(Mode, Use);
  Self->Stored.prune();
}

bool Project::isStaged(const std::string &Path) const { return Self->Index && Self->Index->isStaged(Path); }

bool Project::hasUnstagedChanges(const std::string &Path) const {
  return Self->Index && Self->Index->hasUnstagedChanges(Path);
}

std::unique_ptr<Project> Project::lastCommit() const {
  if (!Self->Git->committedIndex())
    return nullptr;
  auto Earlier = std::make_unique<State>(*Self);
  // Findings can be compared only if the same files are set aside.
  Earlier->Options.Focused = false;
  try {
    Earlier->load(std::make_shared<GitTree>(root(), Self->Git, GitTree::Revision::Committed));
  } catch (const Error &) {
    // The staged change may be the very one that repairs the configuration.
    return nullptr;
  }
  // An oversized file is served empty, and has to be found so again.
  for (const std::string &Path : Earlier->Files->paths())
    if (const auto Read = Self->Files->loaded().find(Path);
        Read != Self->Files->loaded().end() && !Read->second.text().empty() && !isStaged(Path))
      Earlier->Files->adopt(Read->second);
  return std::unique_ptr<Project>(new Project(std::move(Earlier)));
}

} // namespace revz
