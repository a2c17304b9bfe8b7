#pragma once

#include "lib/flow/Graph.h"

namespace revz::test {

/// Each fuzzer defines this.
void fuzz(const std::string &Input);

/// Aborts, which libFuzzer reports with the input.
void require(bool Holds, const char *Expectation);

/// Parses Text as the only file of a project, as a worker would, and checks that every range lies in it.
void fuzzFile(const std::string &Path, const std::string &Text);

} // namespace revz::test
