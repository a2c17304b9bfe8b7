#include "lib/project/PathPatterns.h"

#include "lib/source/Error.h"
#include "lib/source/Paths.h"

#include <algorithm>

namespace revz {

static llvm::GlobPattern compile(llvm::StringRef Pattern) {
  static constexpr size_t MaxAlternatives = 64;
  llvm::Expected<llvm::GlobPattern> Glob = llvm::GlobPattern::create(Pattern, MaxAlternatives);
  if (!Glob)
    throw Error("'" + Pattern.str() + "' is no pattern: " + llvm::toString(Glob.takeError()));
  return std::move(*Glob);
}

PathPatterns::PathPatterns(const std::vector<std::string> &Patterns) {
  for (llvm::StringRef Pattern : Patterns) {
    Pattern = Pattern.rtrim('/');
    if (!Pattern.contains('/')) {
      OnNames.push_back(compile(Pattern));
      continue;
    }
    Pattern.consume_front("./");
    OnPaths.push_back(compile(Pattern.ltrim('/')));
    if (Pattern.consume_front("**/"))
      OnPaths.push_back(compile(Pattern));
  }
}

bool PathPatterns::matches(std::string_view Path) const {
  return std::ranges::any_of(OnPaths, [&](const auto &Glob) { return Glob.match(Path); }) ||
         std::ranges::any_of(OnNames, [&](const auto &Glob) { return Glob.match(fileNameOf(Path)); });
}

} // namespace revz
