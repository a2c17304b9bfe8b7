// A generous guess from names alone. It decides what is worth more work and which unread code is worth
// reporting, and never makes a finding.
#pragma once

#include "lib/shader/Tokens.h"

namespace revz {

bool hintsAtDepth(std::string_view Identifier);
/// A weaker hint, which counts only in the very code that was not read.
bool isZLane(std::string_view Identifier);
/// Whether the tokens Around, or the statement that holds the token At, hint at depth.
bool hintsAtDepth(const ShaderTokens &Shader, TokenRange Around, uint32_t At);
/// Leaves out comments and strings.
bool codeHintsAtDepth(std::string_view Code);

} // namespace revz
