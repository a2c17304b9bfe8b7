#include "lib/shader/Tokens.h"

#include <algorithm>
#include <llvm/ADT/StringExtras.h>

namespace revz {

bool ShaderToken::isIdentifier() const {
  return llvm::isAlpha(Text[0]) || Text[0] == '_' || Text[0] == '$' || (Text[0] == '@' && Text.size() > 1);
}

bool ShaderToken::isNumber() const {
  return llvm::isDigit(Text[0]) || (Text[0] == '.' && llvm::isDigit(Text[1])) || Text == "true" ||
         Text == "false";
}

static bool holds(const Range &Outer, const Range &Inner) {
  return Outer.File == Inner.File && Outer.Begin <= Inner.Begin && Inner.End <= Outer.End;
}

/// The smallest range that holds all the tokens. It covers any macro use that they do not stay inside.
static Range hullOf(std::span<const ShaderToken> Part) {
  const Range &First = Part.front().Use, &Last = Part.back().Use;
  if (First.File != Last.File || Last.End < First.Begin)
    return First;
  if (First.Begin != Last.Begin)
    return {First.File, First.Begin, Last.End};
  Range Hull = Part.front().Written;
  for (const ShaderToken &Token : Part) {
    Hull.Begin = std::min(Hull.Begin, Token.Written.Begin);
    Hull.End = std::max(Hull.End, Token.Written.End);
  }
  return Hull;
}

static Placement plainExtentOf(std::span<const ShaderToken> Tokens, TokenRange Part) {
  const Range Hull = hullOf(Tokens.subspan(Part.Begin, Part.End - Part.Begin));
  const ShaderToken &First = Tokens[Part.Begin], &Last = Tokens[Part.End - 1];
  const bool HoldsMore = (Part.Begin > 0 && holds(Hull, Tokens[Part.Begin - 1].Written)) ||
                         (Part.End < Tokens.size() && holds(Hull, Tokens[Part.End].Written));
  const bool IsExact = !HoldsMore && First.Run == Last.Run && holds(Hull, Last.Written);
  return {Hull, static_cast<uint16_t>(IsExact ? 0 : Inexact)};
}

Placement ShaderTokens::extentOf(TokenRange Part, uint32_t Parentheses) const {
  Placement Result = plainExtentOf(Tokens, Part);
  // With its parentheses, `((a) < (b))` is all of the macro's expansion.
  for (uint32_t Pairs = 1; (Result.Flags & Inexact) && Pairs <= Parentheses; ++Pairs) {
    const Placement Wider = plainExtentOf(Tokens, {Part.Begin - Pairs, Part.End + Pairs});
    if (!Wider.Flags && holds(Result.Where, Wider.Where))
      return {Wider.Where, static_cast<uint16_t>(Pairs < Parentheses ? Parenthesized : 0)};
  }
  // A macro's own parentheses around its parameter do not surround the argument where that is written.
  if (Parentheses && ((Result.Flags & Inexact) || !holds(Tokens[Part.Begin - 1].Written, Result.Where)))
    Result.Flags |= Parenthesized;
  return Result;
}

std::string ShaderTokens::spelling(TokenRange Part) const {
  std::string Text;
  for (uint32_t At = Part.Begin; At < Part.End; ++At) {
    if (At > Part.Begin && Tokens[At - 1].isIdentifier() && Tokens[At].isIdentifier())
      Text += ' ';
    Text += Tokens[At].Text;
  }
  return Text;
}

} // namespace revz
