#pragma once

#include "lib/project/Config.h"
#include "lib/project/FileTree.h"

namespace revz {

/// What lies below the root.
struct Listing {
  /// The project's own regular files, sorted.
  std::vector<std::string> Files;
  /// Libraries, submodules and links to the outside, sorted.
  std::vector<std::string> Vendored;
  /// The symbolic links that stay inside the project, with their targets.
  std::map<std::string, std::string> Links;
};

/// Walks the tree. The Requested paths are listed even if they are ignored, excluded or vendored.
Listing discover(FileTree &Tree, const Config &Settings, const std::vector<std::string> &Requested);

} // namespace revz
