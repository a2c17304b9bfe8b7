#include "tests/support/Sandbox.h"

#include "lib/source/Disk.h"
#include "lib/source/Error.h"
#include "lib/source/Paths.h"

#include <filesystem>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

namespace revz::test {

namespace fs = std::filesystem;

static constexpr unsigned SecondsUntilHung = 300;

static std::string bytesOf(const std::string &Path) {
  std::optional<std::string> Bytes = savedBytes(Path);
  if (!Bytes)
    throw Error("cannot read " + Path);
  return std::move(*Bytes);
}

llvm::json::Object Result::json() const {
  std::optional<llvm::json::Value> Parsed = llvm::expectedToOptional(llvm::json::parse(Out));
  if (!Parsed || !Parsed->getAsObject())
    throw Error("no JSON, status " + std::to_string(Status) + ":\n" + Out + Err);
  return std::move(*Parsed->getAsObject());
}

Sandbox::Sandbox(const FileMap &Files) {
  llvm::SmallString<128> Made;
  if (llvm::sys::fs::createUniqueDirectory("revz-test", Made))
    throw Error("cannot create a temporary folder");
  Base = fs::canonical(Made.str().str());
  Root = Base + "/project";
  fs::create_directory(Root);
  for (const auto &[Path, Bytes] : Files)
    write(Path, Bytes);
}

Sandbox::~Sandbox() {
  std::error_code Ignored;
  fs::remove_all(Base, Ignored);
}

void Sandbox::write(const std::string &Path, const std::string &Bytes) const {
  fs::create_directories(fs::path(path(Path)).parent_path());
  saveBytes(path(Path), Bytes);
}

std::string Sandbox::read(const std::string &Path) const { return bytesOf(path(Path)); }

FileMap Sandbox::files() const { return readTree(Root); }

Result Sandbox::revz(std::vector<std::string> Arguments) const {
  Arguments.insert(Arguments.begin(), REVZ_PROGRAM);
  return shell("exec \"$@\"", Arguments);
}

Result Sandbox::shell(const std::string &Script, const std::vector<std::string> &Arguments) const {
  const std::string Full = "cd \"$0\" || exit 125\n" + Script;
  std::vector<llvm::StringRef> Command{"sh", "-c", Full, Root};
  Command.insert(Command.end(), Arguments.begin(), Arguments.end());
  const std::vector<std::string> Variables{"PATH=" + std::string(folderOf(REVZ_PROGRAM)) + ":" +
                                               llvm::sys::Process::GetEnv("PATH").value_or(""),
                                           "HOME=" + Base,
                                           "REVZ_CACHE_DIR=" + Base + "/cache",
                                           "LC_ALL=C.UTF-8",
                                           "GIT_CONFIG_NOSYSTEM=1",
                                           "GIT_AUTHOR_NAME=test",
                                           "GIT_COMMITTER_NAME=test",
                                           "EMAIL=test@example.invalid"};
  const std::vector<llvm::StringRef> Environment(Variables.begin(), Variables.end());
  const std::string OutPath = Base + "/stdout";
  const std::string ErrPath = Base + "/stderr";
  fs::remove(OutPath);
  fs::remove(ErrPath);
  const int Status = llvm::sys::ExecuteAndWait(
      "/bin/sh", Command, Environment,
      {llvm::StringRef(), llvm::StringRef(OutPath), llvm::StringRef(ErrPath)}, SecondsUntilHung);
  return {Status, bytesOf(OutPath), bytesOf(ErrPath)};
}

void Sandbox::commit() const {
  const Result Done = shell("git init -q && git add -A && git commit -q --allow-empty --no-verify -m Commit");
  if (Done.Status != 0)
    throw Error("cannot commit: " + Done.Err);
}

FileMap readTree(const std::string &Folder) {
  FileMap Files;
  for (fs::recursive_directory_iterator Entry(Folder), End; Entry != End; ++Entry) {
    if (Entry->path().filename() == ".git")
      Entry.disable_recursion_pending();
    else if (Entry->is_regular_file() && !Entry->is_symlink())
      Files[Entry->path().lexically_relative(Folder)] = bytesOf(Entry->path());
  }
  return Files;
}

} // namespace revz::test
