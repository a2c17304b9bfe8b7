#include "lib/flow/program/Visibility.h"

#include "lib/source/Words.h"

#include <algorithm>

namespace revz {

static constexpr uint32_t NoFile = UINT32_MAX;

int sharedFolders(std::string_view A, std::string_view B) {
  return static_cast<int>(std::count(A.begin(), std::ranges::mismatch(A, B).in1, '/'));
}

Visibility::Visibility(std::span<const Unit> Units) : Units(Units), FileOfUnit(Units.size(), NoFile) {
  std::unordered_map<std::string_view, uint32_t> ByPath;
  for (size_t Index = 0; Index < Units.size(); ++Index) {
    if (Units[Index].isShader())
      continue;
    const std::string_view Path = Units[Index].path();
    const auto [Entry, IsNew] = ByPath.try_emplace(Path, Files.size());
    if (IsNew)
      Files.push_back({.IsHeader = !isOneOf(Path.substr(Path.rfind('.') + 1), {"c", "cc", "cpp", "cxx", "mm"})});
    if (IsNew || Units[Index].info().Variant == 0)
      Files[Entry->second].Default = &Units[Index];
    FileOfUnit[Index] = Entry->second;
  }
  for (size_t Index = 0; Index < Units.size(); ++Index) {
    if (FileOfUnit[Index] == NoFile)
      continue;
    for (const Node Include : Units[Index].root().children(Op::Include))
      if (const auto Target = ByPath.find(Include.detail()); Target != ByPath.end()) {
        Files[FileOfUnit[Index]].Includes.push_back(Target->second);
        Files[Target->second].IsHeader = true;
      }
  }
}

std::optional<uint32_t> Visibility::indexOf(const Unit &File) const {
  if (std::less()(&File, Units.data()) || !std::less()(&File, Units.data() + Units.size()) || File.isShader())
    return std::nullopt;
  return FileOfUnit[&File - Units.data()];
}

bool Visibility::includes(const Unit &From, const Unit &To) {
  const std::optional<uint32_t> Start = indexOf(From), Goal = indexOf(To);
  if (!Start || !Goal)
    return &From == &To;
  return Reached.get(*Start, [&] {
    std::vector<bool> Seen(Files.size());
    for (std::vector<uint32_t> Work{*Start}; !Work.empty();) {
      const uint32_t File = Work.back();
      Work.pop_back();
      if (!Seen[File])
        Work.insert(Work.end(), Files[File].Includes.begin(), Files[File].Includes.end());
      Seen[File] = true;
    }
    return Seen;
  })[*Goal];
}

bool Visibility::isHeader(const Unit &File) const {
  const std::optional<uint32_t> Index = indexOf(File);
  return Index && Files[*Index].IsHeader;
}

const Unit &Visibility::defaultVariant(const Unit &File) const {
  const std::optional<uint32_t> Index = indexOf(File);
  return Index ? *Files[*Index].Default : File;
}

int Visibility::closeness(const Unit &From, const Unit &To) {
  if (&From == &To)
    return 3 * Included;
  if (&defaultVariant(From) == &defaultVariant(To))
    return 2 * Included;
  const int Folders = 1 + sharedFolders(From.path(), To.path());
  if (includes(From, To))
    return Included + Folders;
  // A header may lean on its includer, and any file on a precompiled header.
  return isHeader(To) || includes(To, From) ? Folders : 0;
}

} // namespace revz
