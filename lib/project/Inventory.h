#pragma once

#include "lib/project/FileParser.h"

namespace revz {

class ProjectSources;

/// What a run needs to know of the sources that it does not parse again. With this from an earlier run, a
/// file that git vouches for is not read at all.
struct Inventory {
  struct File {
    std::string Path;
    uint64_t Stamp = 0; ///< See FileTree::stampOf.
    uint64_t Digest = 0;
    uint32_t Size = 0;
    FileKind Kind = FileKind::Other;
    bool IsMarked = false; ///< It holds `revz:`.
    bool IsOversized = false;
    uint64_t Parse = 0; ///< Identifies what its parser gave, once that is known.
  };

  /// A hash of all that includes are resolved by.
  uint64_t Listing = 0;
  std::vector<File> Files; ///< Sorted.

  const File *find(const std::string &Path) const;
  /// Whether this lists the file with the same contents.
  bool holds(const File &Other) const {
    const File *Own = find(Other.Path);
    return Own && Own->Digest == Other.Digest;
  }
};

Inventory takeInventory(ProjectSources &Files, const Inventory &Earlier, unsigned Lanes);

inline auto fieldsOf(Inventory::File &Value) {
  auto &[Path, Stamp, Digest, Size, Kind, IsMarked, IsOversized, Parse] = Value;
  return std::tie(Path, Stamp, Digest, Size, Kind, IsMarked, IsOversized, Parse);
}
inline auto fieldsOf(Inventory &Value) {
  auto &[Listing, Files] = Value;
  return std::tie(Listing, Files);
}

} // namespace revz
