// Where the shader front end gives up on a file, far above what engines need.
#pragma once

#include <cstddef>

namespace revz {

constexpr size_t MaxShaderIncludeDepth = 64;
constexpr size_t MaxShaderIncludes = 20'000;
/// Counts the tokens inside macro expansions too.
constexpr size_t MaxShaderTokens = 1'000'000;
/// Of brackets, and of #if.
constexpr size_t MaxShaderNesting = 200;
constexpr size_t MaxShaderVariants = 32;
/// A file with more stages than this is read as one shader.
constexpr size_t MaxShaderSections = 100;

} // namespace revz
