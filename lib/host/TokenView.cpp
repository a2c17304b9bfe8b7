#include "lib/host/TokenView.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace revz::host {

using namespace clang::tok;

/// Guesses look this far at most, which keeps the time linear.
constexpr unsigned MaxLookahead = 200;

bool isBuiltinType(TokenKind Kind) {
  return isAny(Kind, kw_void, kw_bool, kw__Bool, kw_char, kw_short, kw_int, kw_long, kw_float, kw_double,
               kw_signed, kw_unsigned, kw_auto, kw_wchar_t, kw_char8_t, kw_char16_t, kw_char32_t, kw___int64,
               kw___int128, kw__Float16, kw_half);
}

bool looksLikeMacro(std::string_view Name) {
  return Name.size() > 1 &&
         (llvm::none_of(Name, llvm::isLower) || (Name[0] == '_' && !llvm::isLower(Name[1])));
}

TokenView::TokenView(std::span<const CodeToken> Tokens)
    : Tokens(Tokens), Kinds(Tokens.size()), Afters(Tokens.size()) {
  std::vector<uint32_t> Open;
  for (uint32_t At = 0; At < Tokens.size(); ++At) {
    const TokenKind Kind = Kinds[At] = Tokens[At].Kind;
    Afters[At] = At + 1;
    // COM's word for a struct.
    if (Kind == identifier && At > 0 && Tokens[At - 1].StartsLine && Tokens[At - 1].Text == "interface")
      Kinds[At - 1] = kw_struct;
    if (isAny(Kind, l_paren, l_square, l_brace))
      Open.push_back(At);
    if (!closes(At))
      continue;
    const TokenKind Opener = Kind == r_paren ? l_paren : Kind == r_square ? l_square : l_brace;
    for (; Kind == r_brace && !Open.empty() && Kinds[Open.back()] != l_brace; Open.pop_back())
      Kinds[Open.back()] = unknown;
    if (Kind == eof || Open.empty() || Kinds[Open.back()] != Opener) {
      Kinds[At] = unknown;
      continue;
    }
    Afters[Open.back()] = At + 1;
    Open.pop_back();
  }
  for (const uint32_t At : Open) {
    if (Kinds[At] == l_brace)
      Afters[At] = static_cast<uint32_t>(Tokens.size());
    else
      Kinds[At] = unknown;
  }
}

/// Whether Kind is too rare between template brackets to believe it in a function's body.
static bool suggestsComparison(TokenKind Kind, TokenKind Next) {
  if (Kind == ampamp)
    return !isAny(Next, greater, greatergreater, comma, ellipsis);
  return isAny(Kind, pipepipe, question, colon, equal, equalequal, exclaimequal, lessequal, greaterequal,
               period, arrow, l_brace);
}

static bool mayFollowTemplate(TokenKind Kind) {
  return isAny(Kind, l_paren, l_brace, coloncolon, r_paren, r_square, r_brace, comma, semi, ampamp, pipepipe,
               question, colon, equalequal, exclaimequal, ellipsis, period, slash);
}

uint32_t TokenView::afterTemplateArguments(uint32_t At, Context Where) const {
  if (kind(At) != less)
    return At;
  int Depth = 0;
  uint32_t Here = At;
  for (unsigned Steps = 0; Steps < MaxLookahead && !closes(Here); ++Steps, Here = after(Here)) {
    const TokenKind Kind = kind(Here);
    if (Kind == semi || (Where != Context::Declaration && suggestsComparison(Kind, kind(Here + 1))))
      break;
    Depth += Kind == less ? 1 : Kind == greater ? -1 : Kind == greatergreater ? -2 : 0;
    const bool IsPlain = Here == At + 2 || isBuiltinType(kind(Here - 1)); // `pi_v<float> * 2`
    if (Depth == 0 && (Where != Context::Expression || IsPlain || mayFollowTemplate(kind(Here + 1))))
      return Here + 1;
    if (Depth <= 0)
      break;
  }
  return At;
}

uint32_t TokenView::afterAttributes(uint32_t At) const {
  while (true) {
    if (is(At, l_square) && is(At + 1, l_square) && after(At + 1) + 1 == after(At))
      At = after(At);
    else if (is(At, kw_alignas, kw__Alignas, kw___attribute, kw___declspec) && is(At + 1, l_paren))
      At = after(At + 1);
    else
      return At;
  }
}

uint32_t TokenView::afterOperatorName(uint32_t At) const {
  uint32_t End = after(At + 1);
  while (End < At + MaxLookahead && !closes(End) && !is(End, l_paren, semi, comma))
    End = after(End);
  return closes(At + 1) ? At + 1 : End;
}

QualifiedName TokenView::name(uint32_t At, Context Where) const {
  QualifiedName Result{{At, At}, {At, At}};
  uint32_t Here = At + is(At, coloncolon);
  for (unsigned Steps = 0; Steps < MaxLookahead; ++Steps) {
    Here += Here > At && is(Here, kw_template);
    const uint32_t First = Here;
    Here += is(Here, tilde) && (Here > At || Where == Context::Declaration);
    if (is(Here, identifier))
      ++Here;
    else if (is(Here, kw_operator))
      Here = afterOperatorName(Here);
    else if (is(Here, kw_decltype, kw_typeof) && is(Here + 1, l_paren))
      Here = after(Here + 1);
    else
      break;
    Result.Identifier = {First, Here};
    Result.End = Here = afterTemplateArguments(Here, Where);
    if (!is(Here, coloncolon))
      break;
    Result.End = ++Here; // Stays for the `A::` of `int A::*Member`.
  }
  return Result;
}

uint32_t TokenView::bodyOfType(uint32_t At) const {
  uint32_t Here = afterAttributes(At + 1 + (is(At, kw_enum) && is(At + 1, kw_class, kw_struct)));
  for (unsigned Names = 0; is(Here, identifier) && Names < 4; ++Names) {
    const bool MayTakeArguments = Names == 0 && looksLikeMacro(text(Here));
    Here = name(Here, Context::Declaration).End;
    if (MayTakeArguments && is(Here, l_paren) && is(after(Here), identifier))
      Here = after(Here);
    Here = afterAttributes(Here);
  }
  if (is(Here, colon))
    for (unsigned Steps = 0; Steps < MaxLookahead && !closes(Here) && !is(Here, l_brace, semi); ++Steps)
      Here = after(Here);
  return is(Here, l_brace) ? Here : 0;
}

} // namespace revz::host
