#pragma once

#include "lib/shader/Outline.h"

namespace revz {

/// Lowers a shader with the C++ front end, which needs no declaration and forgives mistakes. Code that is
/// lost on the way and could touch depth is added to Gaps.
Unit lowerThroughClang(const ShaderTokens &Shader, std::span<const Declaration> Outline,
                       std::vector<Gap> &Gaps);

} // namespace revz
