#include "lib/host/Lowering.h"

#include <clang/AST/StmtCXX.h>

namespace revz::host {

using llvm::dyn_cast;

void Lowering::statements(const clang::Stmt *Source, Nodes &Out) {
  if (!Source || llvm::isa<clang::NullStmt>(Source))
    return;
  if (const auto *Value = dyn_cast<clang::Expr>(Source)) {
    Out.push_back(expression(Value));
  } else if (const auto *Declared = dyn_cast<clang::DeclStmt>(Source)) {
    for (const clang::Decl *One : Declared->decls())
      declaration(*One, Out);
  } else {
    Out.push_back(compound(*Source));
  }
}

uint32_t Lowering::statement(const clang::Stmt *Source) {
  Nodes Statements;
  statements(Source, Statements);
  return asOne(Statements);
}

uint32_t Lowering::asOne(const Nodes &Statements) {
  if (Statements.size() <= 1)
    return Statements.empty() ? empty() : Statements[0];
  return Writer.add({.Kind = Op::Block, .Whole = extentOf(Statements)}, Statements);
}

Extent Lowering::extentOf(const Nodes &Children) const {
  Extent Whole;
  for (const uint32_t Child : Children)
    Whole = Whole | Writer.extentOf(Child);
  return Whole;
}

uint32_t Lowering::compound(const clang::Stmt &Source) {
  Nodes Children, Before;
  if (const auto *Block = dyn_cast<clang::CompoundStmt>(&Source)) {
    for (const clang::Stmt *Inner : Block->body())
      statements(Inner, Children);
    const Extent Closer = tokensAt(Block->getRBracLoc());
    const Extent Whole = tokensAt(Block->getLBracLoc()) | (Closer ? Closer : extentOf(Children));
    return Writer.add({.Kind = Op::Block, .Whole = Whole}, Children);
  }
  const Extent Keyword = tokensAt(Source.getBeginLoc());
  if (const auto *If = dyn_cast<clang::IfStmt>(&Source)) {
    statements(If->getInit(), Before);
    Children = {condition(If->getCond(), If->getConditionVariable(), Before), statement(If->getThen())};
    if (If->getElse())
      Children.push_back(statement(If->getElse()));
    return control(Op::If, Keyword | tokensAt(If->getRParenLoc()), Children, Before);
  }
  if (const auto *Return = dyn_cast<clang::ReturnStmt>(&Source)) {
    statements(Return->getRetValue(), Children);
    return control(Op::Return, Keyword, Children);
  }
  if (const auto *For = dyn_cast<clang::ForStmt>(&Source))
    return forLoop(*For);
  if (const auto *Each = dyn_cast<clang::CXXForRangeStmt>(&Source)) {
    statements(Each->getInit(), Before);
    statements(Each->getLoopVarStmt(), Before);
    const uint32_t Element = Before.empty() ? empty() : Before.pop_back_val();
    Children = {Element, expression(Each->getRangeInit()), statement(Each->getBody())};
    return control(Op::ForEach, Keyword | tokensAt(Each->getRParenLoc()), Children, Before);
  }
  if (const auto *While = dyn_cast<clang::WhileStmt>(&Source)) {
    Children = {empty(), condition(While->getCond(), While->getConditionVariable(), Before), empty(),
                statement(While->getBody())};
    return control(Op::Loop, Keyword | tokensAt(While->getRParenLoc()), Children, Before);
  }
  if (const auto *Do = dyn_cast<clang::DoStmt>(&Source)) {
    Children = {empty(), expression(Do->getCond()), empty(), statement(Do->getBody())};
    return control(Op::Loop, Keyword | tokensAt(Do->getRParenLoc()), Children);
  }
  if (const auto *Switch = dyn_cast<clang::SwitchStmt>(&Source)) {
    statements(Switch->getInit(), Before);
    Children = {condition(Switch->getCond(), Switch->getConditionVariable(), Before),
                statement(Switch->getBody())};
    return control(Op::Switch, Keyword | tokensAt(Switch->getRParenLoc()), Children, Before);
  }
  if (const auto *Case = dyn_cast<clang::CaseStmt>(&Source)) {
    if (!View.is(Keyword.First, tok::kw_default))
      Children = {expression(Case->getLHS())};
    return control(Op::Case, Keyword | tokensAt(Case->getColonLoc()), Children);
  }
  return empty();
}

uint32_t Lowering::forLoop(const clang::ForStmt &Source) {
  Nodes Before;
  statements(Source.getInit(), Before);
  const uint32_t First = Before.size() == 1 ? Before.pop_back_val() : empty();
  const Nodes Children{First, condition(Source.getCond(), Source.getConditionVariable(), Before),
                       expression(Source.getInc()), statement(Source.getBody())};
  return control(Op::Loop, tokensAt(Source.getForLoc()) | tokensAt(Source.getRParenLoc()), Children, Before);
}

uint32_t Lowering::condition(const clang::Expr *Value, const clang::VarDecl *Declared, Nodes &Before) {
  if (!Declared)
    return expression(Value);
  declaration(*Declared, Before);
  const QualifiedName Name = pieceAt(Declared->getLocation()).Source;
  return named(Op::Name, Name, Name, {});
}

/// What a statement declares in its parentheses stands Before it, in a Block of their own.
uint32_t Lowering::control(Op Kind, Extent Keywords, const Nodes &Children, Nodes Before) {
  const Extent Keyword = Keywords ? Extent{Keywords.First, Keywords.First + 1} : Extent();
  Before.push_back(
      Writer.add({.Kind = Kind, .Whole = Keywords | extentOf(Children), .Token = Keyword}, Children));
  return asOne(Before);
}

} // namespace revz::host
