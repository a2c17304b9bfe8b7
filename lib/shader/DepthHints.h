// A generous guess from names alone. It decides what is worth more work and which unread code is worth
// reporting, and never makes a finding.
#pragma once

#include "lib/shader/Tokens.h"

namespace revz {

bool hintsAtDepth(std::string_view Identifier);
bool hintsAtDepth(const ShaderTokens &Shader, TokenRange Part);
/// Leaves out comments and strings.
bool codeHintsAtDepth(std::string_view Code);

} // namespace revz
