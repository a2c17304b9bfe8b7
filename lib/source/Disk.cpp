#include "lib/source/Disk.h"

#include "lib/source/Error.h"
#include "lib/source/Paths.h"
#include "lib/source/Platform.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

namespace revz {

namespace fs = llvm::sys::fs;

std::error_code readBytes(const std::string &Path, std::string &Bytes, size_t Limit) {
  // Opening a FIFO would wait for a writer, so its kind is looked at first.
  fs::file_status Status;
  if (const std::error_code Problem = fs::status(Path, Status))
    return Problem;
  if (!fs::is_regular_file(Status))
    return std::make_error_code(std::errc::not_supported);

  llvm::Expected<fs::file_t> File = fs::openNativeFileForRead(Path);
  if (!File)
    return llvm::errorToErrorCode(File.takeError());
  const auto Close = llvm::make_scope_exit([&] { fs::closeFile(*File); });
  Bytes.resize(std::min<uint64_t>(Status.getSize(), Limit));
  for (size_t Done = 0; Done < Bytes.size();) {
    llvm::Expected<size_t> Count = fs::readNativeFile(*File, {Bytes.data() + Done, Bytes.size() - Done});
    if (!Count)
      return llvm::errorToErrorCode(Count.takeError());
    if (*Count == 0)
      Bytes.resize(Done);
    Done += *Count;
  }
  return {};
}

std::optional<std::string> savedBytes(const std::string &Path) {
  std::string Bytes;
  return readBytes(Path, Bytes) ? std::nullopt : std::optional(std::move(Bytes));
}

void saveBytes(const std::string &Path, std::string_view Bytes) {
  int File = -1;
  std::error_code Problem = fs::openFileForWrite(Path, File);
  if (!Problem) {
    llvm::raw_fd_ostream Out(File, /*shouldClose=*/false);
    (Out << Bytes).flush();
    // A file that is renamed into place before the disk has it may be empty after a power cut.
    Problem = Out.has_error() ? Out.error() : waitForDisk(File);
    const std::error_code OnClosing = llvm::sys::Process::SafelyCloseFileDescriptor(File);
    Problem = Problem ? Problem : OnClosing;
    Out.clear_error();
  }
  if (Problem)
    throw Error("cannot write " + Path + ": " + Problem.message());
}

std::optional<std::string> realPath(const std::string &Path) {
  llvm::SmallString<256> Real;
  if (fs::real_path(Path, Real))
    return std::nullopt;
  return llvm::sys::path::convert_to_slash(Real);
}

bool existsIn(std::string_view Folder, std::string_view Name) { return fs::exists(joinPath(Folder, Name)); }

} // namespace revz
