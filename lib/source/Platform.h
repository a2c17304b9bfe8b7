// What revz needs of the system and LLVM's portable layers lack. A port to another system rewrites
// Platform.cpp.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

namespace revz {

/// One end of a two-way stream of messages between a process and its child.
class Channel {
public:
  explicit Channel(int Handle) : Handle(Handle) {}
  Channel(Channel &&Other) noexcept : Handle(std::exchange(Other.Handle, -1)) {}
  ~Channel();

  /// The parent's end, and the end that child processes inherit.
  static std::pair<Channel, Channel> open();

  int handle() const { return Handle; }
  /// Does nothing if the other end is closed, which the next receive shows.
  void send(std::string_view Message) const;
  /// None if the other end is closed.
  std::optional<std::string> receive() const;

private:
  int Handle;
};

/// The file that this process runs.
const std::string &programPath();

/// This process's environment, and what makes a parser quicker on this system.
std::vector<llvm::StringRef> workerEnvironment();

void adviseHugePages(void *Start, size_t Size);
/// Reserves memory that takes few page faults to fill. What is not used is never touched.
template <typename T> void reserveHuge(std::vector<T> &Items, size_t Count) {
  Items.reserve(Count);
  adviseHugePages(Items.data(), Count * sizeof(T));
}

/// Waits until the disk holds what was written to an open file. A pipe or terminal needs no wait.
std::error_code waitForDisk(int File);

/// Ends a child at once.
void stopProcess(int Id);

/// Makes this process's allocations fail past a total size.
void limitMemory(unsigned Mebibytes);

} // namespace revz
