// The test program is its own worker, with a parser that a file's first line can make fail for real.
#include "lib/project/Workers.h"
#include "tests/support/Sandbox.h"

#include <csignal>
#include <gtest/gtest.h>
#include <unistd.h>

namespace revz {
namespace {

Parsed parseWithFaults(const SourceFile &File, const std::vector<std::string> &Defines, Sources &Files) {
  const auto Asks = [&](const std::string &Fault) { return File.text().starts_with("// fault: " + Fault); };
  static bool Poisoned = false;
  if (Poisoned || Asks("abort"))
    std::abort();
  Poisoned = Asks("poison the next parse");
  if (Asks("kill"))
    std::raise(SIGKILL);
  while (Asks("hang"))
    ::pause();
  static std::vector<std::string> Hoard;
  while (Asks("exhaust memory"))
    Hoard.emplace_back(size_t{16} << 20, 'x');
  return parseFile(File, Defines, Files);
}

} // namespace
} // namespace revz

int main(int Count, char **Arguments) {
  revz::startAsWorkerIfAsked(Count, Arguments, revz::parseWithFaults);
  const revz::test::Sandbox Cache;
  ::setenv("REVZ_CACHE_DIR", Cache.root().c_str(), /*replace=*/1);
  testing::InitGoogleTest(&Count, Arguments);
  return RUN_ALL_TESTS();
}
