// GLSL and HLSL, through both routes.
#include "tests/fuzz/Fuzzing.h"

void revz::test::fuzz(const std::string &Input) {
  fuzzFile(Input.find("#version") == std::string::npos ? "main.hlsl" : "main.frag", Input);
}
