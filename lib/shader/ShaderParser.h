#pragma once

#include "lib/flow/Graph.h"
#include "lib/source/SourceFile.h"

namespace revz {

/// Whether a file with this name can be a shader. If so, isShader decides.
bool mayBeShader(std::string_view Path);

/// Whether this is shader source: also a `.h` or `.inc` that holds GLSL or HLSL, an engine's shader file,
/// and source in a shading language that revz does not read, which parseShader answers with a gap.
bool isShader(std::string_view Path, std::string_view Text);

/// Lowers one shader file, giving a unit for each pass and for each set of defines that it takes to reach
/// the #if branches that could touch depth. Defines are `NAME` or `NAME=VALUE`.
Parsed parseShader(const SourceFile &File, const std::vector<std::string> &Defines, Sources &Files);

/// REVZ_SHADER_ROUTE, for comparing the routes. `clang` leaves glslang out. `spirv` makes a gap, with the
/// reason, of each shader that falls back on Clang.
std::string forcedShaderRoute();

} // namespace revz
