#pragma once

#include "lib/shader/Tokens.h"

namespace revz {

/// Appends a token that was lexed by the rules of C++, as the shading languages would split it:
/// `0.5.xx` is three tokens, and `^^`, `1.#INF` and `@count.0` are one each.
void appendRepaired(std::vector<ShaderToken> &Tokens, ShaderToken New);

} // namespace revz
