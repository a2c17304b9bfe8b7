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

/// A token's location is Start plus the index of its piece. T and v come already resolved, as annotations:
/// looking them up through the enclosing classes would take a quarter of the parser's time.
static std::vector<clang::Token> clangTokensOf(const Skeleton &Shape, clang::ASTContext &Context,
                                               clang::SourceLocation Start) {
  const clang::QualType Type =
      Context.getTemplateTypeParmType(/*Depth=*/0, /*Index=*/0, /*ParameterPack=*/false);
  clang::IdentifierInfo &Field = Context.Idents.get("v");
  auto *Value = clang::NonTypeTemplateParmDecl::Create(Context, Context.getTranslationUnitDecl(), Start,
                                                       Start, 0, 1, &Field, Type, /*ParameterPack=*/false,
                                                       Context.getTrivialTypeSourceInfo(Type));
  std::vector<clang::Token> Tokens(Shape.Pieces.size());
  tok::TokenKind Previous = tok::unknown;
  for (auto [Index, Source, Token] : llvm::enumerate(Shape.Pieces, Tokens)) {
    const clang::SourceLocation Location = Start.getLocWithOffset(static_cast<int>(Index));
    const auto Annotate = [&, &Token = Token](tok::TokenKind Kind, void *Meaning) {
      Token.setKind(Kind);
      Token.setAnnotationEndLoc(Location);
      Token.setAnnotationValue(Meaning);
    };
    Token.startToken();
    Token.setKind(Source.Kind);
    Token.setLocation(Location);
    Token.setLength(1);
    if (Source.Meaning == Piece::Syntax) {
      if (const char *Keyword = tok::getKeywordSpelling(Source.Kind))
        Token.setIdentifierInfo(&Context.Idents.get(Keyword));
    } else if (Source.Meaning == Piece::Declared) {
      Token.setIdentifierInfo(&Context.Idents.get("d" + llvm::utostr(Source.DeclarationIndex)));
    } else if (Source.Meaning == Piece::Type) {
      Annotate(tok::annot_typename, Type.getAsOpaquePtr());
    } else if (Previous == tok::period) {
      Token.setIdentifierInfo(&Field);
    } else {
      clang::Expr *Use =
          new (Context) clang::DeclRefExpr(Context, Value, false, Type, clang::VK_LValue, Location);
      Annotate(tok::annot_primary_expr, clang::ExprResult(Use).getAsOpaquePointer());
    }
    Previous = Source.Kind;
  }
  return Tokens;
}

ParsedTokens parseTokens(std::span<const CodeToken> Tokens, UnitBuilder &Builder, const Decorator &Decorate) {
  const TokenView View(Tokens);
  const Skeleton Shape = skeletonOf(View);

  const std::string Locations(Shape.Pieces.size(), ';');
  ClangSession Session(Locations, /*IsC=*/false);
  clang::Preprocessor &Preprocessor = Session.preprocessor();
  clang::LangOptions Options = Preprocessor.getLangOpts();
  clang::ASTContext Context(Options, Preprocessor.getSourceManager(), Preprocessor.getIdentifierTable(),
                            Preprocessor.getSelectorTable(), Preprocessor.getBuiltinInfo(),
                            clang::TU_Complete);
  Context.InitBuiltinTypes(Preprocessor.getTargetInfo());
  const std::vector<clang::Token> Stream = clangTokensOf(Shape, Context, Session.start());
  Preprocessor.EnterTokenStream(Stream, /*DisableMacroExpansion=*/true, /*IsReinject=*/false);

  clang::ASTConsumer Consumer;
  clang::Sema Semantics(Preprocessor, Context, Consumer);
  clang::Parser Parser(Preprocessor, Semantics, /*SkipFunctionBodies=*/false);
  Parser.Initialize();
  Parser.ParseTopLevelDecl();

  NodeWriter Writer(Tokens, Builder);
  return Lowering(View, Shape, Session.start(), Writer, Decorate).file(*Context.getTranslationUnitDecl());
}

} // namespace revz
