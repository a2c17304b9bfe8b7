#include "lib/project/ProjectSources.h"

#include "lib/project/Limits.h"
#include "lib/source/Paths.h"
#include "lib/source/Words.h"

#include <algorithm>

namespace revz {

ProjectSources::ProjectSources(std::shared_ptr<FileTree> Tree, Listing Listed,
                               std::vector<std::string> IncludePaths)
    : Tree(std::move(Tree)), Listed(std::move(Listed)), IncludePaths(std::move(IncludePaths)) {}

const SourceFile *ProjectSources::read(const std::string &Path) {
  std::unique_lock Lock(Loading);
  if (const auto Known = Loaded.find(Path); Known != Loaded.end())
    return &Known->second;
  if (!std::ranges::binary_search(Listed.Files, Path))
    return nullptr;
  Lock.unlock();
  // A listed file that has since been deleted is empty, so that a listed path always has a text.
  std::string Bytes = Tree->read(Path).value_or("");
  const bool IsOversized = Bytes.size() > MaxFileBytes;
  SourceFile File(Path, IsOversized ? std::string() : std::move(Bytes));
  Lock.lock();
  if (IsOversized)
    Oversized.insert(Path);
  return &Loaded.try_emplace(Path, std::move(File)).first->second;
}

uint64_t ProjectSources::digestOf(const std::string &Path) {
  const auto Known = Digests.find(Path);
  return Known == Digests.end() ? Sources::digestOf(Path) : Known->second;
}

bool ProjectSources::isOversized(const std::string &Path) {
  const std::lock_guard Lock(Loading);
  return Oversized.contains(Path);
}

/// Enters only folders that lead to the header, so no link is followed and no large library is walked.
static void findHeader(FileTree &Tree, const std::string &Path, FileTree::Kind Is,
                       const std::string &Spelling, int Detours, std::vector<std::string> &Texts) {
  if (Is == FileTree::Kind::File && (Path == Spelling || Path.ends_with("/" + Spelling)))
    Texts.push_back(Tree.read(Path).value_or(""));
  if (Is != FileTree::Kind::Folder && Is != FileTree::Kind::Submodule)
    return;
  const std::string Name(fileNameOf(Path));
  const bool LeadsThere = Spelling.find(Name + "/") != std::string::npos ||
                          isOneOf(Name, {"include", "includes"}) ||
                          mentions(Name, {std::string_view(Spelling).substr(0, Spelling.find('/'))});
  if (LeadsThere || Detours-- > 0)
    for (const FileTree::Entry &Inner : Tree.list(Path))
      findHeader(Tree, joinPath(Path, Inner.Name), Inner.Is, Spelling, Detours, Texts);
}

const std::vector<std::string> &ProjectSources::libraryHeaders(const std::string &Spelling) {
  const std::lock_guard Lock(Loading);
  const auto [Slot, IsNew] = Libraries.try_emplace(Spelling);
  if (IsNew)
    for (const std::string &Path : Listed.Vendored)
      for (const FileTree::Entry &Sibling : Tree->list(std::string(folderOf(Path))))
        if (Sibling.Name == fileNameOf(Path))
          findHeader(*Tree, Path, Sibling.Is, Spelling, 1, Slot->second);
  return Slot->second;
}

void ProjectSources::adopt(SourceFile File) {
  const std::string Path = File.path();
  Loaded.try_emplace(Path, std::move(File));
}

std::optional<std::string> ProjectSources::resolveInclude(std::string_view Spelling,
                                                          const std::string &From) {
  std::call_once(HasResolver, [&] { Resolver.emplace(Listed, IncludePaths); });
  return Resolver->resolve(Spelling, From);
}

} // namespace revz
