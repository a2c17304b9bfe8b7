#pragma once

#include "lib/project/IncludeResolver.h"
#include "lib/source/SourceFile.h"

namespace revz {

/// Reads each file once, so that every stage of a run sees the same text.
class ProjectSources : public Sources {
public:
  ProjectSources(std::shared_ptr<FileTree> Tree, Listing Listed, std::vector<std::string> IncludePaths);

  /// Serves only listed files. One past the size limit is served empty.
  const SourceFile *read(const std::string &Path) override;
  std::optional<std::string> resolveInclude(std::string_view Spelling, const std::string &From) override;
  const std::vector<std::string> &paths() override { return Listed.Files; }
  const std::vector<std::string> &libraryHeaders(const std::string &Spelling) override;

  const Listing &listing() const { return Listed; }
  /// Serves File, though it may not be listed.
  void adopt(SourceFile File);
  /// The files read so far.
  const std::unordered_map<std::string, SourceFile> &loaded() const { return Loaded; }
  /// Those of them that are past the size limit.
  const std::vector<std::string> &oversized() const { return Oversized; }
  /// The library headers asked for so far.
  const std::map<std::string, std::vector<std::string>> &libraries() const { return Libraries; }

private:
  std::shared_ptr<FileTree> Tree;
  Listing Listed;
  std::vector<std::string> IncludePaths;
  std::optional<IncludeResolver> Resolver;
  std::unordered_map<std::string, SourceFile> Loaded;
  std::vector<std::string> Oversized;
  std::map<std::string, std::vector<std::string>> Libraries;
};

} // namespace revz
