#pragma once

#include "lib/flow/Graph.h"

namespace revz {

struct ShaderToken {
  std::string Text;
  Range Spelled; ///< Where its characters are, perhaps in a #define. File indexes ShaderTokens::Paths.
  Range Written; ///< The same, or for a token of a macro's body the whole use of that macro.
  bool FromMacro = false;
};

/// A shader after preprocessing with one set of defines.
struct ShaderTokens {
  Language Lang = Language::Glsl;
  Stage ShaderStage = Stage::Unknown;
  std::string Directives; ///< The #version and #extension lines.
  std::vector<std::string> Paths;
  std::vector<ShaderToken> Tokens;
};

} // namespace revz
