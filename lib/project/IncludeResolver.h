#pragma once

#include "lib/project/Discovery.h"

#include <unordered_map>

namespace revz {

/// Finds the file that an #include means, with or without the build's include paths.
class IncludeResolver {
public:
  /// IncludePaths are from the root.
  IncludeResolver(const Listing &Listed, std::vector<std::string> IncludePaths);

  /// Looks beside From, in the include paths, at the root, and then for the nearest file whose path ends as
  /// Spelling does. Letter case only breaks ties.
  std::optional<std::string> resolve(std::string_view Spelling, const std::string &From) const;

private:
  const std::vector<std::string_view> &filesNamed(std::string_view Path) const;
  std::string throughLinks(std::string Path) const;
  std::optional<std::string> at(std::string_view Folder, std::string_view Spelling) const;
  std::optional<std::string> bySuffix(std::string_view Spelling, std::string_view From) const;

  const Listing &Listed;
  std::vector<std::string> IncludePaths;
  std::unordered_map<std::string, std::vector<std::string_view>> ByLowerCaseName;
};

} // namespace revz
