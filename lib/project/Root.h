#pragma once

#include <string>
#include <vector>

namespace revz {

struct RootFolders {
  std::string Project;
  /// The top of the git work tree that the project belongs to, or else the project's root.
  std::string WorkTree;
};

/// The real path of what was typed in the folder Here. Throws Error if there is nothing.
std::string locate(const std::string &Typed, const std::string &Here);

/// Finds the project that the Typed paths belong to, or that the folder Here does if there are none.
RootFolders findRoot(const std::vector<std::string> &Typed, const std::string &Here);

} // namespace revz
