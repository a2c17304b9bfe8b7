#include "lib/project/GitTree.h"

#include "lib/project/Limits.h"
#include "lib/project/Repository.h"
#include "lib/source/Hash.h"
#include "lib/source/Paths.h"

#include <git2.h>
#include <llvm/Support/FileSystem.h>

namespace revz {

namespace fs = llvm::sys::fs;

static int64_t modified(const fs::file_status &Status) {
  return Status.getLastModificationTime().time_since_epoch().count();
}

static int64_t modified(const git_index_entry &File) {
  return int64_t{File.mtime.seconds} * 1'000'000'000 + File.mtime.nanoseconds;
}

static FileTree::Kind kindOf(const git_index_entry &File) {
  if (File.mode == GIT_FILEMODE_COMMIT)
    return FileTree::Kind::Submodule;
  return File.mode == GIT_FILEMODE_LINK ? FileTree::Kind::Link : FileTree::Kind::File;
}

/// `git add -N` makes an entry for a file that will not be committed.
static bool isPlaceholder(const git_index_entry &File) {
  return (File.flags_extended & GIT_INDEX_ENTRY_INTENT_TO_ADD) != 0;
}

static bool haveSameContents(const git_index_entry *Left, const git_index_entry *Right) {
  return Left && Right ? git_oid_equal(&Left->id, &Right->id) != 0 : Left == Right;
}

GitTree::GitTree(std::string Folder, std::shared_ptr<Repository> Opened, Revision Shown)
    : Root(std::move(Folder)), Git(std::move(Opened)), Prefix(relativePath(Root, Git->workTree())),
      Index(Shown == Revision::Staged ? Git->stagedIndex() : Git->committedIndex()),
      Disk(openDiskTree(Root, Git)) {
  fs::file_status Status;
  IndexWritten = fs::status(git_index_path(Git->stagedIndex()), Status) ? 0 : modified(Status);
  int64_t Latest = 0;
  for (size_t At = 0; At < git_index_entrycount(Index); ++At) {
    const git_index_entry &File = *git_index_get_byindex(Index, At);
    if (!isWithin(File.path, Prefix) || isPlaceholder(File))
      continue;
    const std::string Path = relativePath(File.path, Prefix);
    add(Path, kindOf(File));
    if (modified(File) > Latest)
      std::tie(Latest, Newest) = std::pair(modified(File), Path);
  }
}

void GitTree::add(const std::string &Path, Kind Is) {
  const std::string Folder(folderOf(Path));
  if (!Folder.empty() && !Folders.contains(Folder))
    add(Folder, Kind::Folder);
  Folders[Folder].push_back({std::string(fileNameOf(Path)), Is});
}

std::vector<FileTree::Entry> GitTree::list(const std::string &Folder) { return Folders[Folder]; }

const git_index_entry *GitTree::find(git_index *Within, const std::string &Path) const {
  const git_index_entry *File =
      Within ? git_index_get_bypath(Within, joinPath(Prefix, Path).c_str(), 0) : nullptr;
  return File && !isPlaceholder(*File) ? File : nullptr;
}

std::string GitTree::contentsOf(const git_index_entry &File) const {
  git_blob *Found = nullptr;
  Repository::require(git_blob_lookup(&Found, Git->handle(), &File.id), std::string("read ") + File.path);
  const std::shared_ptr<git_blob> Blob(Found, git_blob_free);
  return {static_cast<const char *>(git_blob_rawcontent(Found)),
          std::min<size_t>(git_blob_rawsize(Found), MaxFileBytes + 1)};
}

std::optional<std::string> GitTree::targetOf(const std::string &Link) {
  return normalPath(joinPath(folderOf(Link), contentsOf(*find(Index, Link))));
}

bool GitTree::isOnDisk(const git_index_entry &File, const std::string &Path) const {
  return haveSameContents(&File, find(Git->stagedIndex(), Path)) && !hasUnstagedChanges(Path);
}

std::optional<std::string> GitTree::read(const std::string &Path) {
  std::unique_lock Lock(UsingGit);
  const git_index_entry *File = find(Index, Path);
  if (!File || kindOf(*File) != Kind::File)
    return std::nullopt;
  if (!isOnDisk(*File, Path))
    return contentsOf(*File);
  Lock.unlock();
  return Disk->read(Path);
}

/// The copy on disk may have other line ends than the blob, and then has another size.
uint64_t GitTree::stampOf(const std::string &Path) {
  const std::lock_guard Lock(UsingGit);
  const git_index_entry *File = find(Index, Path);
  if (!File)
    return 0;
  const std::string_view Blob(reinterpret_cast<const char *>(File->id.id), sizeof File->id.id);
  return isOnDisk(*File, Path) ? hashOf(Blob, find(Git->stagedIndex(), Path)->file_size) : hashOf(Blob);
}

bool GitTree::isStaged(const std::string &Path) const {
  return !haveSameContents(find(Git->stagedIndex(), Path), find(Git->committedIndex(), Path));
}

bool GitTree::hasUnstagedChanges(const std::string &Path) const {
  const git_index_entry *File = find(Git->stagedIndex(), Path);
  const std::string Absolute = joinPath(Root, Path);
  fs::file_status Status;
  if (!File || fs::status(Absolute, Status, /*follow=*/false) || !fs::is_regular_file(Status))
    return true;

  // As in git, the time stamp is believed only if it is older than the index that recorded it.
  const int64_t Recorded = modified(*File);
  if (Status.getSize() == File->file_size && modified(Status) == Recorded && Recorded < IndexWritten)
    return false;
  git_oid OnDisk;
  return git_repository_hashfile(&OnDisk, Git->handle(), Absolute.c_str(), GIT_OBJECT_BLOB, File->path) < 0 ||
         !git_oid_equal(&OnDisk, &File->id);
}

} // namespace revz
