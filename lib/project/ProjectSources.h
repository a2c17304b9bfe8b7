#pragma once

#include "lib/project/IncludeResolver.h"
#include "lib/source/SourceFile.h"

#include <llvm/ADT/StringMap.h>
#include <set>

namespace revz {

/// Reads each file once, so that every stage and thread of a run sees the same text.
class ProjectSources : public Sources {
public:
  ProjectSources(std::shared_ptr<FileTree> Tree, Listing Listed, std::vector<std::string> IncludePaths);

  /// Serves only listed files. One past the size limit is served empty.
  const SourceFile *read(const std::string &Path) override;
  std::optional<std::string> resolveInclude(std::string_view Spelling, const std::string &From) override;
  const std::vector<std::string> &paths() override { return Listed.Files; }
  const std::vector<std::string> &libraryHeaders(const std::string &Spelling) override;

  uint64_t digestOf(const std::string &Path) override;

  const Listing &listing() const { return Listed; }
  FileTree &tree() { return *Tree; }
  /// Serves File, though it may not be listed.
  void adopt(SourceFile File);
  /// Spares reading the file for its digest.
  void vouchFor(const std::string &Path, uint64_t Digest) { Digests[Path] = Digest; }
  /// Whether the file has been read, and found to be past the size limit.
  bool isOversized(const std::string &Path);

  // Not for use while another thread reads.
  const std::unordered_map<std::string, SourceFile> &loaded() const { return Loaded; }
  const std::map<std::string, std::vector<std::string>> &libraries() const { return Libraries; }

private:
  std::shared_ptr<FileTree> Tree;
  Listing Listed;
  std::vector<std::string> IncludePaths;
  std::once_flag HasResolver;
  std::optional<IncludeResolver> Resolver;
  llvm::StringMap<uint64_t> Digests;
  std::mutex Loading;
  std::unordered_map<std::string, SourceFile> Loaded;
  std::set<std::string> Oversized;
  std::map<std::string, std::vector<std::string>> Libraries;
};

} // namespace revz
