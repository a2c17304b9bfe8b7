#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace revz {

/// One state of the files below a root: on disk, in git's index or in a commit. Any thread may read a file.
class FileTree {
public:
  enum class Kind : uint8_t { File, Folder, Link, Submodule };
  struct Entry {
    std::string Name;
    Kind Is = Kind::File;
  };

  virtual ~FileTree() = default;

  /// In no order, and without devices, sockets and FIFOs. Throws Error if Folder cannot be read.
  virtual std::vector<Entry> list(const std::string &Folder) = 0;
  /// Outside a repository, the checkouts below the root are parts of the project and no submodules.
  virtual bool isInRepository() const = 0;
  virtual bool isIgnored(const std::string &Path, Kind Is) = 0;
  /// Where a link leads, from the root, so with `..` if it leads outside. None if it leads nowhere.
  virtual std::optional<std::string> targetOf(const std::string &Link) = 0;
  /// None if there is no such file. Of a file past the size limit, enough is read to show that. Throws Error
  /// if it cannot be read.
  virtual std::optional<std::string> read(const std::string &Path) = 0;
  /// A number that changes with what `read` gives, and is quicker to get. Zero if there is none.
  virtual uint64_t stampOf(const std::string & /*Path*/) { return 0; }
};

class Repository;

std::unique_ptr<FileTree> openDiskTree(const std::string &Root, std::shared_ptr<Repository> Git);

} // namespace revz
