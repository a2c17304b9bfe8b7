#include "lib/host/Lowering.h"

#include <clang/AST/ExprCXX.h>

namespace revz::host {

using clang::Stmt;
using llvm::cast;
using llvm::dyn_cast;

uint32_t Lowering::expression(const clang::Expr *Source) {
  if (!Source)
    return empty();
  Nodes Children;
  switch (Source->getStmtClass()) {
  case Stmt::DeclRefExprClass:
    return atom(pieceAt(cast<clang::DeclRefExpr>(Source)->getLocation()));
  case Stmt::CXXDependentScopeMemberExprClass: {
    const auto *Access = cast<clang::CXXDependentScopeMemberExpr>(Source);
    const QualifiedName Field = pieceAt(Access->getMemberLoc()).Source;
    Children = {expression(Access->getBase())};
    return named(Op::Member, Field, extentOf(Children) | Field, Children);
  }
  case Stmt::CallExprClass:
    return call(*cast<clang::CallExpr>(Source));
  case Stmt::BinaryOperatorClass:
    return binary(*cast<clang::BinaryOperator>(Source));
  case Stmt::UnaryOperatorClass:
    return unary(*cast<clang::UnaryOperator>(Source));
  case Stmt::CXXUnresolvedConstructExprClass:
    return list(*cast<clang::CXXUnresolvedConstructExpr>(Source));
  case Stmt::DesignatedInitExprClass:
    return designators(*cast<clang::DesignatedInitExpr>(Source));
  case Stmt::ParenExprClass: {
    const auto *Parentheses = cast<clang::ParenExpr>(Source);
    const uint32_t Inner = expression(Parentheses->getSubExpr());
    Writer.parenthesize(Inner, tokensAt(Parentheses->getLParen()) | tokensAt(Parentheses->getRParen()));
    return Inner;
  }
  case Stmt::ArraySubscriptExprClass: {
    const auto *Subscript = cast<clang::ArraySubscriptExpr>(Source);
    Children = {expression(Subscript->getLHS()), expression(Subscript->getRHS())};
    const Extent Whole = extentOf(Children) | tokensAt(Subscript->getRBracketLoc());
    const uint32_t Opener = Writer.extentOf(Children[0]).End;
    return Writer.add({.Kind = Op::Index, .Whole = Whole, .Token = {Opener, std::min(Opener + 1, Whole.End)}},
                      Children);
  }
  case Stmt::ConditionalOperatorClass: {
    const auto *Choice = cast<clang::ConditionalOperator>(Source);
    Children = {expression(Choice->getCond()), expression(Choice->getTrueExpr()),
                expression(Choice->getFalseExpr())};
    const Extent Question = tokensAt(Choice->getQuestionLoc());
    return Writer.add({.Kind = Op::Select, .Whole = extentOf(Children) | Question, .Token = Question},
                      Children);
  }
  case Stmt::CStyleCastExprClass: {
    const auto *Cast = cast<clang::CStyleCastExpr>(Source);
    const Extent Type = tokensAt(Cast->getLParenLoc().getLocWithOffset(1));
    Children = {expression(Cast->getSubExpr())};
    const Extent Whole = tokensAt(Cast->getLParenLoc()) | tokensAt(Cast->getRParenLoc()) | extentOf(Children);
    return Writer.add({Op::Cast, "", Writer.spellType(Type), Whole, Type}, Children);
  }
  case Stmt::LambdaExprClass: {
    const auto *Lambda = cast<clang::LambdaExpr>(Source);
    parametersAndBody(*Lambda->getCallOperator(), Children);
    const Extent Opener = tokensAt(Lambda->getBeginLoc());
    return Writer.add({.Kind = Op::Lambda, .Whole = Opener | extentOf(Children), .Token = Opener}, Children);
  }
  default:
    for (const Stmt *Inner : Source->children())
      statements(Inner, Children);
    if (Children.size() == 1 &&
        llvm::isa<clang::FullExpr, clang::ImplicitCastExpr, clang::ParenListExpr>(Source))
      return Children[0];
    return Writer.add({.Whole = extentOf(Children)}, Children);
  }
}

uint32_t Lowering::atom(const Piece &Source) {
  const QualifiedName &Name = Source.Source;
  if (!Name)
    return empty();
  const tok::TokenKind Kind = View.kind(Name.First);
  if (Source.Meaning == Piece::Opaque)
    return Writer.add({.Whole = Name});
  if (Source.Meaning == Piece::Jump)
    return Writer.add({Op::Jump, View.text(Name.First), "", Name, Name.Identifier});
  if (Source.Meaning == Piece::Text)
    return Writer.add({Op::String, Writer.stringValue(Name), "", Name, Name});
  const bool IsNumber = tok::isLiteral(Kind) || isAny(Kind, tok::kw_true, tok::kw_false);
  return named(IsNumber ? Op::Number : Op::Name, Name, Name, {});
}

uint32_t Lowering::named(Op Kind, QualifiedName Name, Extent Whole, const Nodes &Children, uint16_t Flags) {
  if (Name.End == Name.First + 1)
    return Writer.add({Kind, View.text(Name.First), "", Whole, Name, Flags}, Children);
  return Writer.add({Kind, Writer.spell(Name.Identifier), qualifierOf(Name), Whole, Name.Identifier, Flags},
                    Children);
}

std::string Lowering::qualifierOf(QualifiedName Name) const {
  // The type of a compound literal has parentheses.
  if (!Name || View.is(Name.First, tok::l_paren))
    return "";
  const uint32_t End = Name.Identifier.First - View.is(Name.Identifier.First - 1, tok::kw_template);
  return Writer.spellType({Name.First, std::max(End, 1U) - 1}) +
         Writer.spellType({Name.Identifier.End, Name.End});
}

uint32_t Lowering::unary(const clang::UnaryOperator &Source) {
  const Extent Operator = tokensAt(Source.getOperatorLoc());
  const bool IsNew = View.is(Operator.First, tok::kw_new);
  if (const auto *Type = dyn_cast<clang::DeclRefExpr>(Source.getSubExpr()); Type && IsNew)
    return namedCall(pieceAt(Type->getLocation()).Source, Operator, {empty()}, New);
  const uint32_t Operand = expression(Source.getSubExpr());
  const Extent Whole = Operator | Writer.extentOf(Operand);
  if (IsNew && Writer.node(Operand).is(Op::Call)) {
    Writer.extend(Operand, Whole, New);
    return Operand;
  }
  const char *Sign = tok::getPunctuatorSpelling(View.kind(Operator.First));
  return Writer.add({Op::Unary, Sign ? Sign : View.text(Operator.First), "", Whole, Operator}, Operand);
}

uint32_t Lowering::binary(const clang::BinaryOperator &Source) {
  const Extent Operator = tokensAt(Source.getOperatorLoc());
  const Nodes Operands{expression(Source.getLHS()), expression(Source.getRHS())};
  const Op Kind = Source.isAssignmentOp() ? Op::Assign : Operator ? Op::Binary : Op::Unknown;
  // Punctuators also give `and` and `or` their usual spelling.
  const char *Sign = Operator             ? tok::getPunctuatorSpelling(View.kind(Operator.First))
                     : Kind == Op::Assign ? "="
                                          : "";
  return Writer.add({Kind, Sign, "", extentOf(Operands) | Operator, Operator}, Operands);
}

uint32_t Lowering::call(const clang::CallExpr &Source) {
  const clang::Expr *Callee = Source.getCallee();
  QualifiedName Name;
  Nodes Children;
  if (const auto *Function = dyn_cast<clang::DeclRefExpr>(Callee)) {
    Name = pieceAt(Function->getLocation()).Source;
    Children = {empty()};
  } else if (const auto *Method = dyn_cast<clang::CXXDependentScopeMemberExpr>(Callee)) {
    Name = pieceAt(Method->getMemberLoc()).Source;
    Children = {expression(Method->getBase())};
  } else {
    Children = {expression(Callee)};
  }
  for (const clang::Expr *Argument : Source.arguments())
    Children.push_back(expression(Argument));
  return namedCall(Name, tokensAt(Source.getRParenLoc()), Children);
}

uint32_t Lowering::namedCall(QualifiedName Callee, Extent Closer, const Nodes &Children, uint16_t Flags) {
  const Extent Whole = extentOf(Children) | Callee | Closer;
  if (Callee && Children.size() == 2 &&
      View.is(Callee.First, tok::kw_static_cast, tok::kw_reinterpret_cast, tok::kw_const_cast,
              tok::kw_dynamic_cast)) {
    const Extent Type{Callee.First + 2, Callee.End - 1};
    // One `>>` may end both the type and the cast.
    const std::string Spelled = Writer.spellType(Type) + (View.is(Type.End, tok::greatergreater) ? ">" : "");
    return Writer.add({Op::Cast, "", Spelled, Whole, Callee.Identifier}, Children[1]);
  }
  if (Callee && View.is(Callee.First, tok::kw_sizeof, tok::kw_alignof, tok::kw_typeid))
    return named(Op::Unknown, Callee, Whole, Nodes(Children.begin() + 1, Children.end()));
  return named(Op::Call, Callee, Whole, Children, Flags);
}

/// `T{...}` stands for every list, and only a call has a source for its T.
uint32_t Lowering::list(const clang::CXXUnresolvedConstructExpr &Source) {
  const QualifiedName Type = pieceAt(Source.getBeginLoc()).Source;
  const auto *Elements = Source.getNumArgs() == 1 ? dyn_cast<clang::InitListExpr>(Source.getArg(0)) : nullptr;
  if (!Elements)
    return empty();
  Nodes Children;
  if (Type)
    Children.push_back(empty());
  for (const clang::Expr *Element : Elements->inits())
    Children.push_back(expression(Element));
  const Extent Opener = tokensAt(Elements->getLBraceLoc()), Closer = tokensAt(Elements->getRBraceLoc());
  const uint16_t Flags = View.is(Opener.First, tok::l_brace) ? Braced : 0;
  if (Type)
    return namedCall(Type, Closer, Children, Flags);
  return Writer.add({Op::List, "", "", Opener | Closer | extentOf(Children), Opener, Flags}, Children);
}

uint32_t Lowering::designators(const clang::DesignatedInitExpr &Source) {
  uint32_t Value = expression(Source.getInit());
  for (const auto &Step : llvm::reverse(Source.designators())) {
    if (!Step.isFieldDesignator())
      continue;
    const QualifiedName Field = pieceAt(Step.getFieldLoc()).Source;
    Value =
        named(Op::Designator, Field, tokensAt(Step.getDotLoc()) | Field | Writer.extentOf(Value), {Value});
  }
  return Value;
}

} // namespace revz::host
