#include "tests/fuzz/Fuzzing.h"

#include "lib/project/FileParser.h"
#include "tests/support/MemorySources.h"

#include <cstdio>
#include <cstdlib>

namespace revz::test {

void require(bool Holds, const char *Expectation) {
  if (Holds)
    return;
  std::fprintf(stderr, "expected that %s\n", Expectation);
  std::abort();
}

void fuzzFile(const std::string &Path, const std::string &Text) {
  MemorySources Files(std::map<std::string, std::string>{{Path, Text}});
  const SourceFile &File = *Files.read(Path);
  const auto Check = [&](const Span &Where) {
    require(Where.Begin <= Where.End && Where.End <= File.text().size(), "a range lies in its file");
  };
  const Parsed Result = parseFile(File, {}, Files);
  for (const Gap &Found : Result.Gaps)
    Check(Found.Where);
  for (const Unit &Code : Result.Units)
    Code.root().walk([&](Node Each) {
      Check(Each.span());
      Check(Each.token());
    });
}

} // namespace revz::test

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  revz::test::fuzz({Data, Size});
  return 0;
}
