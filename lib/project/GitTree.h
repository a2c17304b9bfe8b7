#pragma once

#include "lib/project/FileTree.h"

#include <git2/index.h>
#include <mutex>
#include <unordered_map>

namespace revz {

/// The files as git has them. One that is unchanged on disk is read from there, so that positions and
/// edits fit it whatever line ends git gives it.
class GitTree : public FileTree {
public:
  enum class Revision : uint8_t { Staged, Committed };

  GitTree(std::string Root, std::shared_ptr<Repository> Git, Revision Shown);

  std::vector<Entry> list(const std::string &Folder) override;
  bool isInRepository() const override { return true; }
  bool isIgnored(const std::string &, Kind) override { return false; }
  std::optional<std::string> targetOf(const std::string &Link) override;
  std::optional<std::string> read(const std::string &Path) override;
  uint64_t stampOf(const std::string &Path) override;

  /// The file with the latest time stamp.
  const std::string &newestPath() const { return Newest; }
  bool isStaged(const std::string &Path) const;
  bool hasUnstagedChanges(const std::string &Path) const;

private:
  void add(const std::string &Path, Kind Is);
  const git_index_entry *find(git_index *Within, const std::string &Path) const;
  bool isOnDisk(const git_index_entry &File, const std::string &Path) const;
  std::string contentsOf(const git_index_entry &File) const;

  std::string Root;
  std::shared_ptr<Repository> Git;
  std::string Prefix; ///< The root, from the top of the work tree.
  git_index *Index;
  int64_t IndexWritten; ///< In nanoseconds since 1970.
  std::unique_ptr<FileTree> Disk;
  std::string Newest;
  std::mutex UsingGit;
  std::unordered_map<std::string, std::vector<Entry>> Folders;
};

} // namespace revz
