// The declarations of a shader, which is where GLSL, HLSL and the engines' dialects differ from C++.
// Statements and expressions stay ranges of tokens.
#pragma once

#include "lib/shader/Tokens.h"

namespace revz {

struct DeclarationTag {
  std::string Key;
  std::string Value;
  TokenRange Where;
};

struct Declaration {
  /// As in the graph. Unknown was not understood. Empty declares nothing that the graph needs.
  Op Kind = Op::Empty;
  uint16_t Flags = 0;
  std::string Name;
  std::string Type;
  uint32_t NameAt = 0;
  TokenRange Whole;     ///< The node's tokens.
  TokenRange Statement; ///< With the `;`, and with all else that the same statement declares.
  TokenRange Value;     ///< The initial value, or a function's body with its braces.
  std::vector<DeclarationTag> Tags;
  std::vector<Declaration> Members; ///< Parameters too.

  /// Null if there is none.
  const DeclarationTag *tag(std::string_view Key) const;
};

class ShaderView;

std::vector<Declaration> outlineOf(const ShaderTokens &Shader);

/// What the statement at the front of Rest declares, inside a function. Empty if it is no declaration.
std::vector<Declaration> localDeclarationsAt(const ShaderView &Tokens, TokenRange Rest);

} // namespace revz
