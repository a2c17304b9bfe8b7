#include "lib/source/Platform.h"

#include "lib/source/Error.h"

#include <csignal>
#include <fcntl.h>
#include <llvm/Support/Compiler.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>
#include <memory>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

namespace revz {

Channel::~Channel() {
  if (Handle >= 0)
    ::close(Handle);
}

std::pair<Channel, Channel> Channel::open() {
  int Ends[2];
  if (::socketpair(AF_UNIX, SOCK_STREAM, 0, Ends) != 0)
    throw Error("cannot start a worker process: " + llvm::sys::StrError());
  ::fcntl(Ends[0], F_SETFD, FD_CLOEXEC);
  return {Channel(Ends[0]), Channel(Ends[1])};
}

void Channel::send(std::string_view Message) const {
  const uint64_t Size = Message.size();
  std::string Framed(reinterpret_cast<const char *>(&Size), sizeof Size);
  Framed += Message;
  for (std::string_view Rest = Framed; !Rest.empty();) {
    const ssize_t Count =
        llvm::sys::RetryAfterSignal(-1, ::send, Handle, Rest.data(), Rest.size(), MSG_NOSIGNAL);
    if (Count <= 0)
      return;
    Rest.remove_prefix(Count);
  }
}

static bool receiveAll(int Handle, char *Into, size_t Size) {
  while (Size > 0) {
    const ssize_t Count = llvm::sys::RetryAfterSignal(-1, ::recv, Handle, Into, Size, MSG_WAITALL);
    if (Count <= 0)
      return false;
    Into += Count;
    Size -= Count;
  }
  return true;
}

std::optional<std::string> Channel::receive() const {
  uint64_t Size = 0;
  if (!receiveAll(Handle, reinterpret_cast<char *>(&Size), sizeof Size))
    return std::nullopt;
  std::string Message(Size, '\0');
  return receiveAll(Handle, Message.data(), Size) ? std::optional(std::move(Message)) : std::nullopt;
}

const std::string &programPath() {
  static const std::string Path =
      llvm::sys::fs::getMainExecutable("revz", reinterpret_cast<void *>(&programPath));
  return Path;
}

std::vector<llvm::StringRef> workerEnvironment() {
  // Page faults take a tenth of a parser's time, unless it has huge pages and keeps them from file to file.
  // The user's own setting comes later, and wins.
  std::vector<llvm::StringRef> Variables{"GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.mmap_threshold="
                                         "0x2000000:glibc.malloc.trim_threshold=0x10000000"};
  for (char **Variable = environ; *Variable; ++Variable)
    Variables.emplace_back(*Variable);
  return Variables;
}

void adviseHugePages([[maybe_unused]] void *Start, [[maybe_unused]] size_t Size) {
#ifdef MADV_HUGEPAGE
  constexpr size_t HugePage = size_t{2} << 20;
  if (std::align(HugePage, HugePage, Start, Size))
    ::madvise(Start, Size - Size % HugePage, MADV_HUGEPAGE);
#endif
}

std::error_code waitForDisk(int File) {
  const bool IsDone = ::fsync(File) == 0 || errno == EINVAL || errno == ENOTSUP;
  return IsDone ? std::error_code() : std::error_code(errno, std::generic_category());
}

void stopProcess(int Id) { ::kill(Id, SIGKILL); }

void limitMemory(unsigned Mebibytes) {
  // AddressSanitizer reserves terabytes.
  rlimit Limit{};
  if (LLVM_ADDRESS_SANITIZER_BUILD || ::getrlimit(RLIMIT_DATA, &Limit) != 0)
    return;
  Limit.rlim_cur = std::min(Limit.rlim_cur, rlim_t{Mebibytes} << 20);
  ::setrlimit(RLIMIT_DATA, &Limit);
}

} // namespace revz
