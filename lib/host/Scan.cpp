#include "lib/host/Scan.h"

#include "lib/host/ClangSession.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/JSON.h>

namespace revz::host {

std::string withoutFalseEscapes(std::string Text) {
  for (size_t At = Text.find('\\', 1); At != std::string::npos; At = Text.find('\\', At + 1)) {
    if (llvm::isASCII(Text[At - 1]))
      continue;
    size_t Begin = At;
    while (Begin > 0 && !llvm::isASCII(Text[Begin - 1]))
      --Begin;
    const llvm::StringRef Before = llvm::StringRef(Text).slice(Begin, At),
                          After = llvm::StringRef(Text).substr(At + 1);
    const llvm::StringRef Next = After.ltrim(" \t");
    if (Next.starts_with('\r') || Next.starts_with('\n') ||
        (After.starts_with('"') && !llvm::json::isUTF8(Before)))
      Text[At] = ' ';
  }
  return Text;
}

std::string_view Scan::includedBy(const Directive &Line, std::string_view Text) const {
  const uint32_t Begin = DirectiveTokens[Line.Operands.First].Begin;
  const std::string_view Rest = Text.substr(Begin + 1, Line.End - Begin - 1);
  return Rest.substr(0, Rest.find(Text[Begin] == '<' ? '>' : '"'));
}

static Directive::Type typeOf(std::span<const RawToken> Words, std::string_view Text) {
  if (Words.empty())
    return Directive::Other;
  const bool HasName = Words.size() > 1 && Words[1].Kind == tok::raw_identifier;
  const bool HasPath = Words.size() > 1 && isAny(Words[1].Kind, tok::string_literal, tok::less);
  return llvm::StringSwitch<Directive::Type>(Words[0].in(Text))
      .Cases("include", "import", "include_next", HasPath ? Directive::Include : Directive::Other)
      .Case("define", HasName ? Directive::Define : Directive::Other)
      .Case("undef", HasName ? Directive::Undef : Directive::Other)
      .Cases("if", "ifdef", "ifndef", Directive::If)
      .Cases("elif", "elifdef", "elifndef", Directive::Elif)
      .Case("else", Directive::Else)
      .Case("endif", Directive::Endif)
      .Default(Directive::Other);
}

static void linkConditionals(std::vector<Directive> &Directives) {
  struct Open {
    uint32_t If;
    uint32_t LastArm;
  };
  std::vector<Open> Stack;
  for (uint32_t Index = 0; Index < Directives.size(); ++Index) {
    Directive &Line = Directives[Index];
    Line.Enclosing = Stack.empty() ? Directive::None : Stack.back().If;
    if (Line.Kind == Directive::If) {
      Stack.push_back({Index, Index});
    } else if (Line.Kind > Directive::If && Stack.empty()) {
      Line.Kind = Directive::Other;
    } else if (Line.Kind > Directive::If) {
      Directives[std::exchange(Stack.back().LastArm, Index)].NextArm = Index;
      if (Line.Kind == Directive::Endif)
        Stack.pop_back();
    }
  }
  for (const Open &Unclosed : Stack)
    for (uint32_t Arm = Unclosed.If; Arm != Directive::None; Arm = Directives[Arm].NextArm)
      Directives[Arm].Kind = Directive::Other;
}

Scan scan(const std::string &Text) {
  // The lexer gives each token this location plus its offset.
  const auto Start = clang::SourceLocation::getFromRawEncoding(1);
  clang::Lexer Lexer(Start, languageOptions(/*IsC=*/false), Text.data(), Text.data(),
                     Text.data() + Text.size());
  clang::Token Token;
  const auto Take = [&] {
    const uint32_t Begin = Token.getLocation().getRawEncoding() - Start.getRawEncoding();
    const RawToken Taken{Token.getKind(), Begin, Begin + Token.getLength()};
    Lexer.LexFromRawLexer(Token);
    return Taken;
  };

  Scan Result;
  for (Lexer.LexFromRawLexer(Token); Token.isNot(tok::eof);) {
    if (Token.isNot(tok::hash) || !Token.isAtStartOfLine()) {
      Result.Code.push_back(Take());
      continue;
    }
    const RawToken Hash = Take();
    std::vector<RawToken> &Words = Result.DirectiveTokens;
    const auto First = static_cast<uint32_t>(Words.size());
    while (Token.isNot(tok::eof) && !Token.isAtStartOfLine())
      Words.push_back(Take());
    const auto End = static_cast<uint32_t>(Words.size());
    Result.Directives.push_back({typeOf(std::span(Words).subspan(First), Text),
                                 Hash.Begin,
                                 First == End ? Hash.End : Words.back().End,
                                 {std::min(First + 1, End), End},
                                 static_cast<uint32_t>(Result.Code.size())});
  }
  linkConditionals(Result.Directives);
  return Result;
}

} // namespace revz::host
