#include "lib/source/Paths.h"

#include <algorithm>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>

namespace revz {

std::string_view fileNameOf(std::string_view Path) { return Path.substr(Path.rfind('/') + 1); }

std::string_view stemOf(std::string_view Path) {
  const std::string_view Name = fileNameOf(Path);
  return Name.substr(0, Name.rfind('.'));
}

std::string_view folderOf(std::string_view Path) {
  const size_t Slash = Path.rfind('/');
  if (Slash == std::string_view::npos || Path == "/")
    return {};
  return Path.substr(0, std::max<size_t>(Slash, 1));
}

std::string extensionOf(std::string_view Path) {
  return llvm::StringRef(fileNameOf(Path)).rsplit('.').second.lower();
}

std::string joinPath(std::string_view Folder, std::string_view Name) {
  std::string Path(Folder);
  if (!Folder.empty() && !Name.empty() && !Folder.ends_with('/'))
    Path += '/';
  Path += Name;
  return Path;
}

std::string normalPath(std::string_view Path) {
  llvm::SmallString<128> Normal(Path);
  std::ranges::replace(Normal, '\\', '/');
  llvm::sys::path::remove_dots(Normal, /*remove_dot_dot=*/true, llvm::sys::path::Style::posix);
  return std::string(Normal);
}

bool isWithin(std::string_view Path, std::string_view Folder) {
  return Path.starts_with(Folder) && (Folder.empty() || Folder.ends_with('/') ||
                                      Path.size() == Folder.size() || Path[Folder.size()] == '/');
}

int sharedFolders(std::string_view First, std::string_view Second) {
  return static_cast<int>(std::count(First.begin(), std::ranges::mismatch(First, Second).in1, '/'));
}

std::string relativePath(std::string_view Path, std::string_view Folder) {
  std::string Upwards;
  for (; !isWithin(Path, Folder); Folder = folderOf(Folder))
    Upwards = joinPath(Upwards, "..");
  Path.remove_prefix(Folder.size());
  return joinPath(Upwards, Path.substr(Path.starts_with('/') ? 1 : 0));
}

} // namespace revz
