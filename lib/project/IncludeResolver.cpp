#include "lib/project/IncludeResolver.h"

#include "lib/source/Paths.h"

#include <algorithm>
#include <llvm/ADT/StringRef.h>
#include <tuple>

namespace revz {

static std::string lowerCaseName(std::string_view Path) { return llvm::StringRef(fileNameOf(Path)).lower(); }

/// How many names both paths end with, in any letter case.
static size_t sharedEnding(std::string_view Left, std::string_view Right) {
  size_t Count = 0;
  for (; !Left.empty() && llvm::StringRef(fileNameOf(Left)).equals_insensitive(fileNameOf(Right)); ++Count) {
    Left = folderOf(Left);
    Right = folderOf(Right);
  }
  return Count;
}

/// Engines mount folders under names that are not on disk: `res://`, `/Plugin/Name/`, `Packages/name/`.
static bool isVirtual(std::string_view Spelling) {
  return Spelling.find(":/") != std::string_view::npos || Spelling.starts_with('/') ||
         Spelling.starts_with("Packages/") || Spelling.starts_with('$');
}

/// The mount points of the engines' own shaders, which a project's files do not stand in for.
static bool isEngines(std::string_view Spelling) {
  return Spelling.starts_with("/Engine/") || Spelling.starts_with("Packages/com.unity.");
}

IncludeResolver::IncludeResolver(const Listing &Listed, std::vector<std::string> IncludePaths)
    : Listed(Listed), IncludePaths(std::move(IncludePaths)) {
  this->IncludePaths.emplace_back();
  for (const std::string &Path : Listed.Files)
    ByLowerCaseName[lowerCaseName(Path)].push_back(Path);
}

const std::vector<std::string_view> &IncludeResolver::filesNamed(std::string_view Path) const {
  static const std::vector<std::string_view> None;
  const auto Found = ByLowerCaseName.find(lowerCaseName(Path));
  return Found == ByLowerCaseName.end() ? None : Found->second;
}

std::string IncludeResolver::throughLinks(std::string Path) const {
  for (std::string_view Start = Path; !Start.empty() && !Listed.Links.empty(); Start = folderOf(Start))
    if (const auto Link = Listed.Links.find(std::string(Start)); Link != Listed.Links.end())
      return joinPath(Link->second, relativePath(Path, Start));
  return Path;
}

std::optional<std::string> IncludeResolver::at(std::string_view Folder, std::string_view Spelling) const {
  std::string Path = throughLinks(normalPath(joinPath(Folder, Spelling)));
  if (std::ranges::binary_search(Listed.Files, Path))
    return Path;
  for (const std::string_view File : filesNamed(Path))
    if (llvm::StringRef(File).equals_insensitive(Path))
      return std::string(File);
  return std::nullopt;
}

std::optional<std::string> IncludeResolver::bySuffix(std::string_view Spelling, std::string_view From) const {
  while (Spelling.starts_with("../"))
    Spelling.remove_prefix(3);
  // `vulkan/vulkan.h` is not the project's `gfx/vulkan.h`, so every name must match, or at least two.
  const size_t Names = std::ranges::count(Spelling, '/') + 1;
  const size_t Needed = std::min<size_t>(Names, isVirtual(Spelling) && !isEngines(Spelling) ? 1 : 2);

  const auto Rank = [&](std::string_view File) {
    return std::tuple(sharedEnding(File, Spelling), fileNameOf(File) == fileNameOf(Spelling),
                      sharedFolders(File, From), -std::ranges::count(File, '/'));
  };
  std::string_view Best;
  for (const std::string_view File : filesNamed(Spelling))
    if (File != From && sharedEnding(File, Spelling) >= Needed && (Best.empty() || Rank(Best) < Rank(File)))
      Best = File;
  return Best.empty() ? std::nullopt : std::optional(std::string(Best));
}

std::optional<std::string> IncludeResolver::resolve(std::string_view Spelling,
                                                    const std::string &From) const {
  const std::string Normal = normalPath(Spelling);
  if (filesNamed(Normal).empty() && Listed.Links.empty())
    return std::nullopt;
  if (auto Beside = at(folderOf(From), Normal); Beside && *Beside != From)
    return Beside;
  for (const std::string &Folder : IncludePaths)
    if (auto Found = at(Folder, Normal); Found && *Found != From)
      return Found;
  return bySuffix(Normal, From);
}

} // namespace revz
