#pragma once

#include <llvm/Support/GlobPattern.h>
#include <string>
#include <vector>

namespace revz {

/// Globs over paths from the root. One without a `/` matches a name at any depth, and `*` crosses folders.
class PathPatterns {
public:
  /// Patterns must outlive this object. Throws Error for a malformed one.
  explicit PathPatterns(const std::vector<std::string> &Patterns);

  bool matches(std::string_view Path) const;

private:
  std::vector<llvm::GlobPattern> OnNames;
  std::vector<llvm::GlobPattern> OnPaths;
};

} // namespace revz
