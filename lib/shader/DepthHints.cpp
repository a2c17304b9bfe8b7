#include "lib/shader/DepthHints.h"

#include "lib/shader/RawLexer.h"
#include "lib/source/Words.h"

namespace revz {

bool isZLane(std::string_view Identifier) { return Identifier == "z" || Identifier == "zw"; }

bool hintsAtDepth(std::string_view Identifier) {
  if (isOneOf(Identifier, {"xyww", "POSITION"}))
    return true;
  return Identifier.size() > 2 &&
         (mentions(Identifier, {"depth", "shadow", "fragcoord", "gl_position", "sv_position", "samplecmp",
                                "gathercmp", "zbuffer", "devicez", "zfunc"}) ||
          hasWord(Identifier, {"near", "far", "znear", "zfar", "ndc", "hiz", "hzb"}));
}

bool hintsAtDepth(const ShaderTokens &Shader, TokenRange Around, uint32_t At) {
  TokenRange Statement{At, At};
  while (Statement.Begin > Around.Begin && Shader.Tokens[Statement.Begin - 1].Text != ";")
    --Statement.Begin;
  while (Statement.End < Around.End && Shader.Tokens[Statement.End].Text != ";")
    ++Statement.End;
  for (uint32_t Next = Around.Begin; Next < Around.End; ++Next) {
    const std::string &Text = Shader.Tokens[Next].Text;
    if (hintsAtDepth(Text) || (isZLane(Text) && Next >= Statement.Begin && Next < Statement.End))
      return true;
  }
  return false;
}

bool codeHintsAtDepth(std::string_view Code) {
  const std::string Text(Code);
  RawLexer Lexer(Text);
  while (const RawToken Token = Lexer.next())
    if (Token.isIdentifier() && (hintsAtDepth(Token.Text) || isZLane(Token.Text)))
      return true;
  return false;
}

} // namespace revz
