#include "lib/shader/RawLexer.h"

#include <clang/Lex/Lexer.h>

namespace revz {

const clang::LangOptions &RawLexer::options() {
  static const clang::LangOptions Options = [] {
    clang::LangOptions Made;
    Made.CPlusPlus = Made.CPlusPlus11 = Made.LineComment = Made.Bool = Made.DollarIdents = true;
    Made.RawStringLiterals = true;
    return Made;
  }();
  return Options;
}

RawLexer::RawLexer(const std::string &Text)
    : Start(Text.c_str()), Inner(std::make_unique<clang::Lexer>(clang::SourceLocation(), options(), Start,
                                                                Start, Start + Text.size())) {}

RawLexer::~RawLexer() = default;

static RawToken::Class classOf(clang::tok::TokenKind Kind) {
  if (Kind == clang::tok::eof)
    return RawToken::Class::End;
  if (Kind == clang::tok::raw_identifier)
    return RawToken::Class::Identifier;
  if (Kind == clang::tok::numeric_constant)
    return RawToken::Class::Number;
  return clang::tok::isStringLiteral(Kind) ? RawToken::Class::String : RawToken::Class::Other;
}

RawToken RawLexer::next() {
  clang::Token Token;
  Inner->LexFromRawLexer(Token);
  std::string_view Text(Inner->getBufferLocation() - Token.getLength(), Token.getLength());
  Text.remove_prefix(leadingSplices(Text));
  return {Text, static_cast<uint32_t>(Text.data() - Start), classOf(Token.getKind()),
          Token.isAtStartOfLine()};
}

std::vector<RawToken> rawTokensOf(const std::string &Text) {
  std::vector<RawToken> Tokens;
  RawLexer Lexer(Text);
  while (const RawToken Token = Lexer.next())
    Tokens.push_back(Token);
  return Tokens;
}

uint32_t leadingSplices(std::string_view Token) {
  const size_t First = Token.starts_with('\\') ? Token.find_first_not_of("\\ \t\r\n") : 0;
  return First == std::string_view::npos ? 0 : static_cast<uint32_t>(First);
}

void blank(std::string &Text, size_t Begin, size_t End) {
  for (size_t At = Begin; At < End; ++At)
    if (Text[At] != '\n' && Text[At] != '\r')
      Text[At] = ' ';
}

} // namespace revz
