#pragma once

#include <map>
#include <string>
#include <vector>

namespace revz {

/// All that revz takes from compile_commands.json. Paths are from the root.
struct BuildFlags {
  std::vector<std::string> IncludePaths;
  std::map<std::string, std::vector<std::string>> DefinesByFile;
  /// What every command defines, for the headers.
  std::vector<std::string> CommonDefines;

  const std::vector<std::string> &definesOf(const std::string &Path) const;
};

/// Reads the database at Path, or in that folder. Throws Error if it is missing or malformed.
BuildFlags readCompileDatabase(const std::string &Path, const std::string &Root);

} // namespace revz
