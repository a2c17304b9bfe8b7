// The files that engines wrap their shaders in: ShaderLab, Evergine's effects and Godot's shaders.
#include "tests/fuzz/Fuzzing.h"

void revz::test::fuzz(const std::string &Input) {
  const auto Has = [&](const char *Word) { return Input.find(Word) != std::string::npos; };
  fuzzFile(Has("[Begin_") ? "main.fx" : Has("shader_type") ? "main.gdshader" : "main.shader", Input);
}
