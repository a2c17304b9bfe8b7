#include "lib/host/TokenParser.h"

#include "lib/host/ClangSession.h"
#include "lib/host/Lowering.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/Sema.h>
#include <llvm/ADT/StringExtras.h>

namespace revz {

using namespace host;

tok::TokenKind tokenKindOf(std::string_view Spelling) {
  static const llvm::StringMap<tok::TokenKind> Fixed = [] {
    llvm::StringMap<tok::TokenKind> Kinds;
    for (const auto &Keyword : clang::IdentifierTable(languageOptions(/*IsC=*/false)))
      Kinds[Keyword.getKey()] = Keyword.getValue()->getTokenID();
    for (unsigned Kind = 0; Kind < tok::NUM_TOKENS; ++Kind)
      if (const char *Punctuator = tok::getPunctuatorSpelling(static_cast<tok::TokenKind>(Kind)))
        Kinds[Punctuator] = static_cast<tok::TokenKind>(Kind);
    return Kinds;
  }();
  if (const auto Found = Fixed.find(Spelling); Found != Fixed.end())
    return Found->second;
  if (Spelling.empty())
    return tok::unknown;
  if (Spelling.back() == '"' || Spelling.back() == '\'')
    return Spelling.back() == '"' ? tok::string_literal : tok::char_constant;
  if (llvm::isDigit(Spelling[0]) || Spelling[0] == '.')
    return tok::numeric_constant;
  return llvm::isAlpha(Spelling[0]) || Spelling[0] == '_' ? tok::identifier : tok::unknown;
}

/// A token's location is Start plus the index of its piece.
static std::vector<clang::Token> clangTokensOf(const Skeleton &Shape, clang::IdentifierTable &Names,
                                               clang::SourceLocation Start) {
  clang::IdentifierInfo &Type = Names.get("T"), &Value = Names.get("v");
  std::vector<clang::Token> Tokens(Shape.Pieces.size());
  for (auto [Index, Source, Token] : llvm::enumerate(Shape.Pieces, Tokens)) {
    Token.startToken();
    Token.setKind(Source.Kind);
    Token.setLocation(Start.getLocWithOffset(static_cast<int>(Index)));
    Token.setLength(1);
    if (Source.Meaning == Piece::Declared)
      Token.setIdentifierInfo(&Names.get("d" + llvm::utostr(Source.DeclarationIndex)));
    else if (Source.Meaning != Piece::Syntax)
      Token.setIdentifierInfo(Source.Meaning == Piece::Type ? &Type : &Value);
    else if (const char *Keyword = tok::getKeywordSpelling(Source.Kind))
      Token.setIdentifierInfo(&Names.get(Keyword));
  }
  return Tokens;
}

ParsedTokens parseTokens(std::span<const CodeToken> Tokens, UnitBuilder &Builder, const Decorator &Decorate) {
  const TokenView View(Tokens);
  const Skeleton Shape = skeletonOf(View);

  const std::string Locations(Shape.Pieces.size(), ';');
  ClangSession Session(Locations, /*IsC=*/false);
  clang::Preprocessor &Preprocessor = Session.preprocessor();
  const std::vector<clang::Token> Stream =
      clangTokensOf(Shape, Preprocessor.getIdentifierTable(), Session.start());
  Preprocessor.EnterTokenStream(Stream, /*DisableMacroExpansion=*/true, /*IsReinject=*/false);

  clang::LangOptions Options = Preprocessor.getLangOpts();
  clang::ASTContext Context(Options, Preprocessor.getSourceManager(), Preprocessor.getIdentifierTable(),
                            Preprocessor.getSelectorTable(), Preprocessor.getBuiltinInfo(),
                            clang::TU_Complete);
  Context.InitBuiltinTypes(Preprocessor.getTargetInfo());
  clang::ASTConsumer Consumer;
  clang::Sema Semantics(Preprocessor, Context, Consumer);
  clang::Parser Parser(Preprocessor, Semantics, /*SkipFunctionBodies=*/false);
  Parser.Initialize();
  Parser.ParseTopLevelDecl();

  NodeWriter Writer(Tokens, Builder);
  return Lowering(View, Shape, Session.start(), Writer, Decorate).file(*Context.getTranslationUnitDecl());
}

} // namespace revz
