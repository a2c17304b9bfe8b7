#pragma once

#include "lib/host/Skeleton.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

namespace revz::host {

/// Each method named after a construct reads one at the cursor and writes its skeleton.
class SkeletonWriter {
public:
  explicit SkeletonWriter(const TokenView &View) : View(View), IsEntered(View.size()) {}

  Skeleton write() &&;

private:
  using Context = TokenView::Context;
  using Action = llvm::function_ref<void()>;
  enum class Scope : uint8_t { Namespace, Class, Block, Condition };
  /// What ends an expression, besides `;` and a closing bracket.
  enum Stop : uint8_t { AtComma = 1, AtColon = 2, AtSecondOperand = 4 };

  // Skeleton.cpp
  void put(tok::TokenKind Kind) { Result.Pieces.push_back({.Kind = Kind}); }
  void put(Piece::Role Meaning, QualifiedName Source = {}) {
    Result.Pieces.push_back({.Meaning = Meaning, .Source = Source});
  }
  /// Writes the token at the cursor as Kind.
  void take(tok::TokenKind Kind);
  void take(Piece::Role Meaning, uint32_t End);
  uint32_t declare(const Declaration &Declared);
  void finish(uint32_t Index) { Result.Declarations[Index].Whole.End = At; }
  /// Reads the brackets at the cursor, whose contents Inside reads, and writes them as Opener's kind.
  void brackets(tok::TokenKind Opener, Action Inside);
  /// Reads up to the closing bracket.
  void separated(Action Element);
  /// Runs Read with the cursor elsewhere.
  void visit(uint32_t Where, Action Read);
  void lose(uint32_t End, bool TooDeep = false);
  void loseSkippedStatements();
  void deepen(unsigned Levels);
  template <typename... Kinds> bool at(Kinds... Choices) const { return View.is(At, Choices...); }
  bool skip(tok::TokenKind Kind);
  bool isMacro(uint32_t Word) const;

  // SkeletonTypes.cpp
  void members(Scope Where);
  void member(Scope Where);
  bool skipLabel();
  void skipTemplateHead();
  void skipRequiresClause();
  void skipConstraint();
  void namespaceDefinition(uint32_t First);
  void usingDeclaration();
  void typeDefinition(Head &Start, Declaration &Instance);
  QualifiedName nameOfType(uint32_t Keyword, uint32_t End) const;
  void enumerator();

  // SkeletonDeclarations.cpp
  /// False, with nothing read, if there is none.
  bool declaration(Scope Where);
  bool declares(const Head &Start, Scope Where) const;
  void declarators(Head Start, const Declaration &Common, Scope Where);
  Declaration declarator(const Head &Start, Declaration Declared);
  QualifiedName nameInParentheses(uint32_t Open) const;
  bool isStructuredBinding(const Head &Start) const;
  void variable(const Declaration &Declared, Scope Where, bool WithType = true);
  void typedefName(Declaration Declared);
  void alias(Declaration Declared);

  // SkeletonFunctions.cpp
  bool opensParameters(const Head &Start, Scope Where) const;
  bool holdsParameters(uint32_t Open) const;
  /// True if it has a body.
  bool function(Declaration Declared, Scope Where);
  void parameters();
  void parameter();
  /// Skips from the parameters to the body or end of a function, and returns the type after `->`.
  Extent functionSuffix();
  void constructorInitializers();

  // SkeletonStatements.cpp
  void block(Action Prologue = {});
  /// False for the head of a statement, such as `if (...)`, which the next one completes.
  bool statement();
  void simpleStatement();
  void control();
  void caseLabel();
  void jump();

  // SkeletonExpressions.cpp
  void expression(unsigned Stops);
  bool endsExpression(unsigned Stops, unsigned OpenQuestions) const;
  /// False for a prefix operator, which the next one completes.
  bool operand();
  uint32_t afterStrings() const;
  bool keywordOperand();
  void namedOperand(QualifiedName Name);
  bool postfix();
  bool parenthesized();
  bool isCast(const Head &Inside) const;
  void argument();
  void message();

  // SkeletonBraces.cpp
  /// The braces or parentheses at the cursor, as a braced list that constructs Type.
  void list(QualifiedName Type = {});
  void listElement();
  bool holdsStatements(uint32_t Open) const;
  void lambda();
  void captures();

  const TokenView &View;
  llvm::BitVector IsEntered; ///< The opening brackets whose contents are accounted for.
  Skeleton Result;
  uint32_t At = 0;
  unsigned Depth = 0;   ///< Of the node being read, as far as is known.
  unsigned Deepest = 0; ///< Of any node in the current expression. Each further operator may add a level.
  llvm::DenseSet<llvm::StringRef> TypeNames;
};

} // namespace revz::host
