#pragma once

#include <memory>
#include <optional>
#include <string>

struct git_index;
struct git_repository;

namespace revz {

/// Git's view of a folder, through libgit2, which runs none of a repository's hooks or filters. Paths are
/// absolute.
class Repository {
public:
  /// WorkTree need not be a repository: its ignore files count all the same.
  explicit Repository(std::string WorkTree);

  const std::string &workTree() const { return WorkTree; }
  bool isOpen() const { return OpenProblem.empty(); }
  /// Whether an ignore file matches Path, and nothing at or below it is tracked.
  bool isIgnored(const std::string &Path, bool IsFolder);

  /// These throw Error if there is no repository that libgit2 can read.
  git_repository *handle();
  /// What is about to be committed. In a hook, git may name another index than the usual one.
  git_index *stagedIndex();
  /// The last commit in the form of an index. Null before the first.
  git_index *committedIndex();

  /// Throws Error, with libgit2's reason, if Status is a failure.
  static void require(int Status, const std::string &Action);

private:
  bool isTracked(const std::string &Path);

  std::string WorkTree;
  std::string OpenProblem;
  bool HasTriedIndex = false;
  std::shared_ptr<git_repository> Handle;
  std::shared_ptr<git_index> Usual, Staged, Committed;
};

/// The nearest folder at or above Folder that holds `.git`.
std::optional<std::string> findWorkTree(std::string_view Folder);

} // namespace revz
