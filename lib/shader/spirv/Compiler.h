#pragma once

#include "lib/shader/Outline.h"

namespace revz {

struct Compiled {
  std::vector<uint32_t> Words; ///< Unoptimized SPIR-V with every function. Empty if glslang found an error.
  std::string Errors;
  uint32_t FirstLine = 0; ///< The line of the first token. Each has a line of its own, so OpLine names one.
};

Compiled compileToSpirv(const ShaderTokens &Shader, std::span<const Declaration> Outline);

} // namespace revz
