#include "lib/report/Baseline.h"
#include "lib/source/Error.h"
#include "tests/fuzz/Fuzzing.h"
#include "tests/support/MemorySources.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/raw_ostream.h>

void revz::test::fuzz(const std::string &Input) {
  int Descriptor = 0;
  llvm::SmallString<128> Path;
  require(!llvm::sys::fs::createTemporaryFile("baseline", "json", Descriptor, Path), "a file can be made");
  const llvm::FileRemover Remover(Path);
  llvm::raw_fd_ostream(Descriptor, /*shouldClose=*/true) << Input;
  MemorySources Files;
  std::vector<Task> Tasks;
  try {
    applyBaseline(Tasks, Path.str().str(), Files);
  } catch (const Error &Refusal) {
    require(llvm::StringRef(Refusal.what()).contains(Path), "a refusal names the file");
  }
}
