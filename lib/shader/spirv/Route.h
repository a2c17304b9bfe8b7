#pragma once

#include "lib/shader/Outline.h"

namespace revz {

struct SpirvResult {
  std::optional<Unit> Lowered; ///< Has the shape that lowerThroughClang gives, with what the compiler knows.
  bool Compiles = false;       ///< glslang accepts the shader, whether or not it could be lowered.
  std::string WhyNot;
};

/// Lowers a shader with glslang, SPIRV-Tools and SPIRV-Cross. To the graph it adds the type of each Binary,
/// Select, Member and Index that is not constant, as `detail`; an `offset` on the fields of blocks; and the
/// numbers that a written `binding`, `set` or `location` comes to.
SpirvResult lowerThroughSpirv(const ShaderTokens &Shader, std::span<const Declaration> Outline);

} // namespace revz
