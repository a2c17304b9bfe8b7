#pragma once

#include "lib/host/NodeWriter.h"
#include "lib/host/Skeleton.h"

#include <clang/Basic/SourceLocation.h>
#include <llvm/ADT/SmallVector.h>

namespace clang {
class BinaryOperator;
class CallExpr;
class CXXUnresolvedConstructExpr;
class Decl;
class DeclContext;
class DesignatedInitExpr;
class Expr;
class ForStmt;
class FunctionDecl;
class Stmt;
class UnaryOperator;
class VarDecl;
} // namespace clang

namespace revz::host {

/// Turns Clang's tree of a skeleton into nodes. The tree gives the shape, the source every spelling.
class Lowering {
public:
  /// Start is the location of the first piece.
  Lowering(const TokenView &View, const Skeleton &Shape, clang::SourceLocation Start, NodeWriter &Writer,
           const Decorator &Decorate)
      : View(View), Shape(Shape), Start(Start), Writer(Writer), Decorate(Decorate),
        IsLowered(Shape.Pieces.size()) {}

  ParsedTokens file(const clang::DeclContext &TranslationUnit);

private:
  using Nodes = llvm::SmallVector<uint32_t, 8>;

  // LowerDeclarations.cpp
  const Piece &pieceAt(clang::SourceLocation Location);
  Extent tokensAt(clang::SourceLocation Location) { return pieceAt(Location).Source; }
  void members(const clang::DeclContext &Owner, Nodes &Out);
  void declaration(const clang::Decl &Source, Nodes &Out);
  void bindings(Extent Names, Nodes &Out);
  void contents(const clang::Decl &Source, Nodes &Out);
  void parametersAndBody(const clang::FunctionDecl &Function, Nodes &Out);
  void tags(const Declaration &Declared, Nodes &Out);

  // LowerStatements.cpp
  void statements(const clang::Stmt *Source, Nodes &Out);
  uint32_t statement(const clang::Stmt *Source);
  uint32_t compound(const clang::Stmt &Source);
  uint32_t forLoop(const clang::ForStmt &Source);
  uint32_t condition(const clang::Expr *Value, const clang::VarDecl *Declared, Nodes &Before);
  uint32_t control(Op Kind, Extent Keywords, const Nodes &Children, Nodes Before = {});
  uint32_t asOne(const Nodes &Statements);
  Extent extentOf(const Nodes &Children) const;

  // LowerExpressions.cpp
  uint32_t expression(const clang::Expr *Source);
  uint32_t atom(const Piece &Source);
  uint32_t unary(const clang::UnaryOperator &Source);
  uint32_t binary(const clang::BinaryOperator &Source);
  uint32_t call(const clang::CallExpr &Source);
  uint32_t namedCall(QualifiedName Callee, Extent Closer, const Nodes &Children, uint16_t Flags = 0);
  uint32_t list(const clang::CXXUnresolvedConstructExpr &Source);
  uint32_t designators(const clang::DesignatedInitExpr &Source);
  uint32_t named(Op Kind, QualifiedName Name, Extent Whole, const Nodes &Children, uint16_t Flags = 0);
  std::string qualifierOf(QualifiedName Name) const;
  uint32_t empty() { return Writer.add({Op::Empty}); }

  const TokenView &View;
  const Skeleton &Shape;
  const clang::SourceLocation Start;
  NodeWriter &Writer;
  const Decorator &Decorate;
  std::vector<bool> IsLowered;
};

} // namespace revz::host
