#include "lib/project/ProjectSources.h"

#include "lib/project/Limits.h"

#include <algorithm>

namespace revz {

ProjectSources::ProjectSources(std::shared_ptr<FileTree> Tree, Listing Listed,
                               std::vector<std::string> IncludePaths)
    : Tree(std::move(Tree)), Listed(std::move(Listed)), IncludePaths(std::move(IncludePaths)) {}

const SourceFile *ProjectSources::read(const std::string &Path) {
  if (const auto Known = Loaded.find(Path); Known != Loaded.end())
    return &Known->second;
  if (!std::ranges::binary_search(Listed.Files, Path))
    return nullptr;
  // A listed file that has since been deleted is empty, so that a listed path always has a text.
  std::string Bytes = Tree->read(Path).value_or("");
  if (Bytes.size() > MaxFileBytes) {
    Oversized.push_back(Path);
    std::string().swap(Bytes);
  }
  return &Loaded.try_emplace(Path, Path, std::move(Bytes)).first->second;
}

void ProjectSources::adopt(SourceFile File) {
  const std::string Path = File.path();
  Loaded.try_emplace(Path, std::move(File));
}

std::optional<std::string> ProjectSources::resolveInclude(std::string_view Spelling,
                                                          const std::string &From) {
  if (!Resolver)
    Resolver.emplace(Listed, IncludePaths);
  return Resolver->resolve(Spelling, From);
}

} // namespace revz
