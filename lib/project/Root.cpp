#include "lib/project/Root.h"

#include "lib/project/ConfigFile.h"
#include "lib/project/Repository.h"
#include "lib/source/Disk.h"
#include "lib/source/Error.h"
#include "lib/source/Paths.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace revz {

std::string locate(const std::string &Typed, const std::string &Here) {
  const std::optional<std::string> Real =
      realPath(llvm::sys::path::is_absolute(Typed) ? Typed : joinPath(Here, Typed));
  if (!Real)
    throw Error("no such file or folder: " + Typed);
  return *Real;
}

/// The innermost folder that holds all the paths. A file that is a link counts where the link is.
static std::string commonFolder(const std::vector<std::string> &Typed, const std::string &Here) {
  std::string Common;
  for (const std::string &Path : Typed) {
    std::string Folder = locate(Path, Here);
    if (!llvm::sys::fs::is_directory(Folder))
      Folder = locate(llvm::sys::path::parent_path(Path).str(), Here);
    if (Common.empty())
      Common = Folder;
    while (!isWithin(Folder, Common))
      Common = std::string(folderOf(Common));
  }
  return Typed.empty() ? Here : Common;
}

/// The root where neither a configuration nor git marks one. A folder that is named from outside, or in
/// full, is a project of its own: the working directory may well be `/`.
static std::string unmarkedRoot(const std::vector<std::string> &Typed, const std::string &Start,
                                const std::string &Here) {
  const bool NamedInFull =
      Typed.size() == 1 && llvm::sys::path::is_absolute(Typed[0]) && llvm::sys::fs::is_directory(Typed[0]);
  return isWithin(Start, Here) && !NamedInFull && !folderOf(Here).empty() ? Here : Start;
}

RootFolders findRoot(const std::vector<std::string> &Typed, const std::string &Here) {
  const std::string Start = commonFolder(Typed, Here);
  std::optional<std::string> WorkTree = findWorkTree(Start);
  std::string Boundary = WorkTree.value_or("");

  // What a repository ignores is no part of it, unless it is its build folder that revz is run from.
  if (WorkTree && *WorkTree != Start && !existsIn(Start, "CMakeCache.txt")) {
    Repository Git(*WorkTree);
    for (std::string Folder = Start; Folder != *WorkTree && Git.isIgnored(Folder, /*IsFolder=*/true);
         Folder = std::string(folderOf(Folder)))
      Boundary = Folder;
    if (Boundary != *WorkTree)
      WorkTree.reset();
  }

  for (std::string_view Folder = Start; !Folder.empty() && isWithin(Folder, Boundary);
       Folder = folderOf(Folder))
    if (existsIn(Folder, ConfigFileName))
      return {std::string(Folder), WorkTree.value_or(std::string(Folder))};
  if (WorkTree)
    return {*WorkTree, *WorkTree};
  const std::string Root = isWithin(Here, Boundary) ? unmarkedRoot(Typed, Start, Here) : Start;
  return {Root, Root};
}

} // namespace revz
