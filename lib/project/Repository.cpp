#include "lib/project/Repository.h"

#include "lib/source/Disk.h"
#include "lib/source/Error.h"
#include "lib/source/Paths.h"

#include <git2.h>
#include <git2/sys/repository.h>
#include <utility>

namespace revz {

static std::string lastProblem() {
  const git_error *Problem = git_error_last();
  return Problem ? Problem->message : "unknown error";
}

void Repository::require(int Status, const std::string &Action) {
  if (Status < 0)
    throw Error("cannot " + Action + ": " + lastProblem());
}

Repository::Repository(std::string Folder) : WorkTree(std::move(Folder)) {
  require(git_libgit2_init(), "start libgit2");
  // The check guards against running another user's hooks. It would only refuse checkouts in containers.
  git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);

  git_repository *Opened = nullptr;
  if (git_repository_open_ext(&Opened, WorkTree.c_str(), GIT_REPOSITORY_OPEN_NO_SEARCH, nullptr) < 0) {
    OpenProblem = lastProblem();
    require(git_repository_new(&Opened), "read the ignore files");
  }
  Handle.reset(Opened, git_repository_free);
  // libgit2 1.5 leaks the path when it is given the one it has.
  if (const char *Known = git_repository_workdir(Opened); !Known || Known != WorkTree + '/')
    require(git_repository_set_workdir(Opened, WorkTree.c_str(), /*update_gitlink=*/0), "open " + WorkTree);
}

git_repository *Repository::handle() {
  if (!OpenProblem.empty())
    throw Error("--staged needs a git repository: " + OpenProblem);
  return Handle.get();
}

bool Repository::isIgnored(const std::string &Path, bool IsFolder) {
  const std::string Relative = relativePath(Path, WorkTree);
  // Asking the index is some twenty times quicker than asking the ignore files.
  if (isTracked(Relative))
    return false;
  int Ignored = 0;
  require(git_ignore_path_is_ignored(&Ignored, Handle.get(), (IsFolder ? Relative + '/' : Relative).c_str()),
          "read the ignore files for " + Path);
  return Ignored != 0;
}

bool Repository::isTracked(const std::string &Path) {
  if (git_index *Opened = nullptr;
      !std::exchange(HasTriedIndex, true) && isOpen() && git_repository_index(&Opened, handle()) == 0)
    Usual.reset(Opened, git_index_free);
  return Usual && (git_index_get_bypath(Usual.get(), Path.c_str(), 0) ||
                   git_index_find_prefix(nullptr, Usual.get(), (Path + '/').c_str()) == 0);
}

git_index *Repository::stagedIndex() {
  if (Staged)
    return Staged.get();
  git_repository *Git = handle();
  git_index *Opened = nullptr;
  const char *Named = std::getenv("GIT_INDEX_FILE");
  const std::optional<std::string> Path = Named ? realPath(Named) : std::nullopt;
  require(Path ? git_index_open(&Opened, Path->c_str()) : git_repository_index(&Opened, Git),
          "read git's index");
  Staged.reset(Opened, git_index_free);
  if (git_index_has_conflicts(Opened))
    throw Error("git's index has unresolved conflicts; resolve them, or run without --staged");
  return Opened;
}

git_index *Repository::committedIndex() {
  git_object *Found = nullptr;
  if (Committed || git_revparse_single(&Found, handle(), "HEAD^{tree}") < 0)
    return Committed.get();
  const std::shared_ptr<git_object> Tree(Found, git_object_free);
  git_index *Made = nullptr;
  require(git_index_new(&Made), "read the last commit");
  Committed.reset(Made, git_index_free);
  require(git_index_read_tree(Made, reinterpret_cast<git_tree *>(Found)), "read the last commit");
  return Made;
}

std::optional<std::string> findWorkTree(std::string_view Folder) {
  for (; !Folder.empty(); Folder = folderOf(Folder))
    if (existsIn(Folder, ".git"))
      return std::string(Folder);
  return std::nullopt;
}

} // namespace revz
