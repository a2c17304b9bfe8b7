#include "lib/project/FileTree.h"
#include "lib/project/Limits.h"
#include "lib/project/Repository.h"
#include "lib/source/Disk.h"
#include "lib/source/Error.h"
#include "lib/source/Paths.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace revz {
namespace {

namespace fs = llvm::sys::fs;

class DiskTree : public FileTree {
public:
  DiskTree(std::string Root, std::shared_ptr<Repository> Git) : Root(std::move(Root)), Git(std::move(Git)) {}

  std::vector<Entry> list(const std::string &Folder) override {
    const std::string Absolute = joinPath(Root, Folder);
    std::vector<Entry> Entries;
    std::error_code Problem;
    for (fs::directory_iterator At(Absolute, Problem, /*follow_symlinks=*/false), End; At != End && !Problem;
         At.increment(Problem))
      if (const std::optional<Kind> Is = kindOf(At->type()))
        Entries.push_back({llvm::sys::path::filename(At->path()).str(), *Is});
    if (Problem)
      throw unreadable(Absolute, Problem);
    return Entries;
  }

  bool isInRepository() const override { return existsIn(Git->workTree(), ".git"); }

  bool isIgnored(const std::string &Path, Kind Is) override {
    return Git->isIgnored(joinPath(Root, Path), Is == Kind::Folder);
  }

  std::optional<std::string> targetOf(const std::string &Link) override {
    const std::optional<std::string> Target = realPath(joinPath(Root, Link));
    return Target ? std::optional(relativePath(*Target, Root)) : std::nullopt;
  }

  std::optional<std::string> read(const std::string &Path) override {
    std::string Bytes;
    const std::error_code Problem = readBytes(joinPath(Root, Path), Bytes, MaxFileBytes + 1);
    if (Problem == std::errc::no_such_file_or_directory || Problem == std::errc::not_supported)
      return std::nullopt;
    if (Problem)
      throw unreadable(joinPath(Root, Path), Problem);
    return Bytes;
  }

private:
  static std::optional<Kind> kindOf(fs::file_type Type) {
    switch (Type) {
    case fs::file_type::regular_file:
      return Kind::File;
    case fs::file_type::directory_file:
      return Kind::Folder;
    case fs::file_type::symlink_file:
      return Kind::Link;
    default:
      return std::nullopt;
    }
  }

  static Error unreadable(const std::string &Path, std::error_code Problem) {
    return Error("cannot read " + Path + ": " + Problem.message());
  }

  std::string Root;
  std::shared_ptr<Repository> Git;
};

} // namespace

std::unique_ptr<FileTree> openDiskTree(const std::string &Root, std::shared_ptr<Repository> Git) {
  return std::make_unique<DiskTree>(Root, std::move(Git));
}

} // namespace revz
