#include "lib/flow/program/Visibility.h"

#include "lib/source/Paths.h"
#include "lib/source/Words.h"

#include <algorithm>

namespace revz {

Visibility::Visibility(std::span<const Unit> Units)
    : Units(Units), Includes(Units.size()), Headers(Units.size()) {
  std::unordered_map<std::string_view, size_t> ByPath;
  for (size_t Index = 0; Index < Units.size(); ++Index)
    if (!Units[Index].isShader()) {
      ByPath.emplace(Units[Index].path(), Index);
      Headers[Index] = !isOneOf(extensionOf(Units[Index].path()), {"c", "cc", "cpp", "cxx", "m", "mm"});
    }
  for (const auto &[Path, Index] : ByPath)
    for (const Node Include : Units[Index].root().children(Op::Include))
      if (const auto Target = ByPath.find(Include.detail()); Target != ByPath.end()) {
        Includes[Index].push_back(Target->second);
        Headers[Target->second] = true;
      }
}

std::optional<size_t> Visibility::indexOf(const Unit &File) const {
  if (std::less()(&File, Units.data()) || !std::less()(&File, Units.data() + Units.size()) || File.isShader())
    return std::nullopt;
  return &File - Units.data();
}

const std::vector<bool> &Visibility::reachedFrom(size_t Start) {
  return Reached.get(Start, [&] {
    std::vector<bool> Seen(Units.size());
    for (std::vector<size_t> Work{Start}; !Work.empty();) {
      const size_t File = Work.back();
      Work.pop_back();
      if (!Seen[File])
        Work.insert(Work.end(), Includes[File].begin(), Includes[File].end());
      Seen[File] = true;
    }
    return Seen;
  });
}

bool Visibility::includes(const Unit &From, const Unit &To) {
  const std::optional<size_t> Start = indexOf(From), Goal = indexOf(To);
  return !Start || !Goal || Start == Goal ? &From == &To : reachedFrom(*Start)[*Goal];
}

std::vector<Node> Visibility::includedBy(const Unit &From, std::span<const Node> Nodes) {
  const std::optional<size_t> Start = indexOf(From);
  const std::vector<bool> *Seen = Start ? &reachedFrom(*Start) : nullptr;
  std::vector<Node> Found;
  for (const Node Each : Nodes)
    if (const std::optional<size_t> Home = indexOf(Each.unit());
        Seen && Home ? (*Seen)[*Home] : &Each.unit() == &From)
      Found.push_back(Each);
  return Found;
}

bool Visibility::isHeader(const Unit &File) const {
  const std::optional<size_t> Index = indexOf(File);
  return Index && Headers[*Index];
}

int Visibility::closeness(const Unit &From, const Unit &To) {
  if (&From == &To)
    return 2 * Included;
  const int Folders = 1 + sharedFolders(From.path(), To.path());
  if (includes(From, To))
    return Included + Folders;
  // A header may lean on its includer, and any file on a precompiled header.
  return isHeader(To) || (isHeader(From) && includes(To, From)) ? Folders : 0;
}

} // namespace revz
