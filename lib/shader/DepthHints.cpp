#include "lib/shader/DepthHints.h"

#include "lib/shader/RawLexer.h"
#include "lib/source/Words.h"

namespace revz {

bool hintsAtDepth(std::string_view Identifier) {
  if (isOneOf(Identifier, {"z", "zw", "xyww", "POSITION"}))
    return true;
  return Identifier.size() > 2 &&
         (mentions(Identifier, {"depth", "shadow", "fragcoord", "gl_position", "sv_position", "samplecmp",
                                "gathercmp", "zbuffer", "devicez", "zfunc"}) ||
          hasWord(Identifier, {"near", "far", "znear", "zfar", "ndc", "hiz", "hzb"}));
}

bool hintsAtDepth(const ShaderTokens &Shader, TokenRange Part) {
  for (uint32_t At = Part.Begin; At < Part.End; ++At)
    if (hintsAtDepth(Shader.Tokens[At].Text))
      return true;
  return false;
}

bool codeHintsAtDepth(std::string_view Code) {
  const std::string Text(Code);
  RawLexer Lexer(Text);
  while (const RawToken Token = Lexer.next())
    if (Token.isIdentifier() && hintsAtDepth(Token.Text))
      return true;
  return false;
}

} // namespace revz
