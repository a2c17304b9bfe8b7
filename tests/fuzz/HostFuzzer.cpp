// C and C++, and the shaders in their string literals.
#include "tests/fuzz/Fuzzing.h"

void revz::test::fuzz(const std::string &Input) { fuzzFile(Input.size() % 4 ? "main.cpp" : "main.c", Input); }
