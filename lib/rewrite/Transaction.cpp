#include "lib/rewrite/Transaction.h"

#include "lib/rewrite/Journal.h"
#include "lib/source/Disk.h"
#include "lib/source/Error.h"

#include <csignal>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

namespace revz {
namespace {

namespace fs = llvm::sys::fs;

volatile std::sig_atomic_t Interrupted = 0;

/// While it lives, a request to stop takes effect only at the next checkpoint.
class DeferredInterrupts {
public:
  DeferredInterrupts() {
    Interrupted = 0;
    defer(SIGINT);
    defer(SIGTERM);
#ifdef SIGHUP
    defer(SIGHUP);
#endif
  }
  ~DeferredInterrupts() {
    for (const auto &[Signal, Handler] : Previous)
      std::signal(Signal, Handler);
  }

  void checkpoint() const {
    if (Interrupted)
      throw Error("interrupted");
  }

private:
  void defer(int Signal) {
    Previous.emplace_back(Signal, std::signal(Signal, [](int) { Interrupted = 1; }));
  }

  std::vector<std::pair<int, void (*)(int)>> Previous;
};

void requireWritable(const std::string &Root, const FileChange &Change) {
  const std::string Target = Root + "/" + Change.Path;
  if (!isOwnFile(Root, Change.Path))
    throw Error(Change.Path + " is reached through a symbolic link or lies outside the project");
  if (!Change.Old) {
    if (fs::exists(Target))
      throw Error(Change.Path + " already exists");
    return;
  }
  if (savedBytes(Target) != Change.Old)
    throw Error(Change.Path + " has changed since revz read it");
  // A rename would replace a read-only file, and the superuser may write to any.
  const llvm::ErrorOr<fs::perms> Mode = fs::getPermissions(Target);
  if (!Mode || !(*Mode & fs::all_write) || !fs::can_write(Target))
    throw Error(Change.Path + " is read-only");
}

void writeThrough(Journal &Log, const std::string &Root, const std::vector<FileChange> &Changes, bool Backup,
                  const DeferredInterrupts &Interrupts) {
  std::vector<FileChange> Steps;
  for (const FileChange &Change : Changes) {
    const auto Stage = [&](const FileChange &Step) {
      requireWritable(Root, Step);
      Log.stage(Step, /*ModeOf=*/Change.Path);
      Steps.push_back(Step);
    };
    Stage(Change);
    if (Backup && Change.Old)
      Stage({Change.Path + ".orig", std::nullopt, *Change.Old});
    Interrupts.checkpoint();
  }
  Log.begin();
  for (const auto &[Index, Step] : llvm::enumerate(Steps)) {
    requireWritable(Root, Step);
    Log.install(Index);
    Interrupts.checkpoint();
  }
  Log.commit();
}

} // namespace

bool isOwnFile(const std::string &Root, const std::string &Path) {
  std::string Walked = Root;
  for (const llvm::StringRef Name :
       llvm::make_range(llvm::sys::path::begin(Path), llvm::sys::path::end(Path))) {
    Walked += "/" + Name.str();
    if (Name == ".." || Name.equals_insensitive(".git") || fs::is_symlink_file(Walked))
      return false;
  }
  return !Path.empty() && !llvm::sys::path::has_root_path(Path);
}

void writeChanges(const std::string &Root, const std::vector<FileChange> &Changes, bool Backup) {
  if (Changes.empty())
    return;
  const DeferredInterrupts Interrupts;
  Journal Log(Root, Journal::Start);
  try {
    writeThrough(Log, Root, Changes, Backup, Interrupts);
  } catch (const Error &Problem) {
    Log.undo();
    throw Error(std::string(Problem.what()) + "; no file was changed");
  }
}

void saveWhole(const std::string &Path, std::string_view Bytes) {
  // A rename would replace a device, a pipe or a link instead of writing to it.
  if (fs::is_symlink_file(Path) || (fs::exists(Path) && !fs::is_regular_file(Path)))
    return saveBytes(Path, Bytes);
  const std::string Draft = Path + "." + std::to_string(llvm::sys::Process::getProcessId()) + ".tmp";
  const llvm::FileRemover CleanUp(Draft);
  saveBytes(Draft, Bytes);
  if (const std::error_code Problem = fs::rename(Draft, Path))
    throw Error("cannot write " + Path + ": " + Problem.message());
}

bool undoKilledWrite(const std::string &Root) {
  return Journal::existsIn(Root) && Journal(Root, Journal::Resume).undo();
}

} // namespace revz
