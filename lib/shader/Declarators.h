#pragma once

#include "lib/shader/Outline.h"
#include "lib/shader/ShaderView.h"

namespace revz {

/// The index after `float`, `a::b<c>`, `vec2[3]` or `MACRO(a)`.
uint32_t skipType(const ShaderView &Tokens, uint32_t At);

/// Reads variables, aliases or a function, each with Head's tags and flags. Rest starts with the type,
/// unless Head has one. Returns the index after the statement, or none if it is not understood.
std::optional<uint32_t> readDeclarators(const ShaderView &Tokens, Declaration Head, TokenRange Rest,
                                        std::vector<Declaration> &Into);

std::optional<uint32_t> readFunction(const ShaderView &Tokens, Declaration Head, uint32_t NameAt,
                                     std::vector<Declaration> &Into);

} // namespace revz
