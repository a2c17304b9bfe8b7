// Tells declarations from expressions, and reads variables and typedefs.
#include "lib/host/SkeletonWriter.h"

namespace revz::host {

using namespace clang::tok;

bool SkeletonWriter::declaration(Scope Where) {
  const bool IsLocal = Where == Scope::Block || Where == Scope::Condition;
  Head Start = View.head(At, IsLocal ? Context::Statement : Context::Declaration);
  if (!declares(Start, Where))
    return false;
  Declaration Common{.Flags = static_cast<uint16_t>(Start.Flags & (Const | Static)),
                     .Type = Start.Type,
                     .IsExtern = Start.IsExtern};
  if (Start.DefinesType) {
    typeDefinition(Start, Common);
    if (!Start.Declared)
      return true;
  } else if (Start.Declared) {
    TypeNames.insert(View.text(Start.Type.Identifier.First));
  } else if (View.is(Start.End, l_paren) && !nameInParentheses(Start.End)) {
    // A constructor, destructor or conversion.
    Start.Declared = Start.Type;
    Common.Type = Start.Type = {};
  }
  declarators(Start, Common, Where);
  return true;
}

bool SkeletonWriter::declares(const Head &Start, Scope Where) const {
  const uint32_t Next = Start.End;
  const bool IsMember = Where == Scope::Namespace || Where == Scope::Class;
  if (Start.DefinesType)
    return Where != Scope::Condition;
  if (isStructuredBinding(Start))
    return true;
  if (!Start.Declared) {
    if (!View.is(Next, l_paren))
      return Start.HasKeyword && Where != Scope::Condition && !View.is(Next, l_brace);
    if (nameInParentheses(Next))
      return IsMember || (Start.HasKeyword && Where == Scope::Block);
    return IsMember && Start.Type && opensParameters(Start, Where);
  }
  if (IsMember || Start.HasKeyword)
    return true;
  // A macro that is a statement with no `;`, or Qt's emit.
  const bool IsOneWord = Start.Type.End == Start.Type.First + 1 && Start.Declared.First == Start.Type.End;
  const bool HasOwnLine = View.startsLine(Start.Declared.First) && !View.is(Next, l_brace, semi);
  if (IsOneWord && (View.text(Start.First) == "emit" || (HasOwnLine && isMacro(Start.First))))
    return false;
  // `a && b(c)` and `if (a * b[0])` are expressions.
  if (View.is(Start.Type.End, ampamp) || (Where == Scope::Condition && (Start.Flags & (Pointer | Reference))))
    return View.is(Next, equal, colon, l_brace);
  return View.is(Next, equal, semi, comma, colon, l_paren, l_brace, l_square);
}

bool SkeletonWriter::isStructuredBinding(const Head &Start) const {
  return !Start.Declared && Start.Type && View.is(Start.Type.First, kw_auto) && View.is(Start.End, l_square);
}

/// The name in `(*Handler)(int)`, `(APIENTRY *Handler)(int)` or `(&Table)[4]`.
QualifiedName SkeletonWriter::nameInParentheses(uint32_t Open) const {
  if (!View.is(Open, l_paren) || !View.is(View.after(Open), l_paren, l_square))
    return {};
  // OpenGL's APIENTRYP holds the `*`.
  if (View.is(Open + 2, identifier) && View.is(Open + 3, r_paren) && isMacro(Open + 1))
    return QualifiedName::of({Open + 2, Open + 3});
  const uint32_t Sign = View.find(Open + 1, star, amp, caret, comma);
  if (!View.is(Sign, star, amp, caret))
    return {};
  return View.head(Sign + 1, Context::Declaration, QualifiedName::of({Open, Sign})).Declared;
}

/// Each becomes a declaration of its own, except in a condition, which has room for one only.
void SkeletonWriter::declarators(Head Start, const Declaration &Common, Scope Where) {
  const bool IsTypedef = Start.IsTypedef, IsCondition = Where == Scope::Condition;
  for (bool IsFirst = true;; IsFirst = false) {
    const Declaration Declared = declarator(Start, Common);
    if (!Declared.Name) {
      // `struct Camera;` or `int : 4;`
      if (at(colon))
        At = View.find(At, semi);
      return put(semi);
    }
    if (IsTypedef)
      typedefName(Declared);
    else if (!Start.Declared || !at(l_paren) || !opensParameters(Start, Where))
      variable(Declared, Where, /*WithType=*/IsFirst || !IsCondition);
    else if (function(Declared, Where))
      return;
    if (!skip(comma))
      break;
    put(IsCondition ? comma : semi);
    Start = View.head(At, Context::Declaration, Start.Type);
  }
  if (!IsCondition) {
    put(semi);
    skip(semi);
  }
}

void SkeletonWriter::typedefName(Declaration Declared) {
  At = Declared.Whole.End = View.find(At, comma, semi);
  const Extent Type = Declared.Type;
  // `typedef struct {...} Camera` has already named the struct.
  if (Type.End != Type.First + 1 || View.text(Type.First) != View.text(Declared.Name.First))
    alias(Declared);
}

void SkeletonWriter::alias(Declaration Declared) {
  Declared.Kind = Op::Alias;
  TypeNames.insert(View.text(Declared.Name.First));
  put(kw_typedef);
  put(Piece::Type);
  declare(Declared);
}

/// Reads up to the parameters or the initial value.
Declaration SkeletonWriter::declarator(const Head &Start, Declaration Declared) {
  Declared.Flags |= Start.Flags;
  Declared.Whole.First = Start.First;
  Declared.Name = Start.Declared;
  At = Start.End;
  if (isStructuredBinding(Start)) {
    Declared.Name = QualifiedName::of({At, View.after(At)});
    At = Declared.Name.End;
  } else if (const QualifiedName Inner = Start.Declared ? QualifiedName() : nameInParentheses(At)) {
    Declared.Name = Inner;
    Declared.Flags |= View.is(Inner.First - 1, amp) ? Reference : Pointer;
    At = View.after(At);
    if (at(l_paren))
      At = View.after(At);
  }
  for (Declared.Dimensions.First = At; at(l_square);)
    Declared.Dimensions.End = At = View.after(At);
  At = View.afterAttributes(At);
  return Declared;
}

/// The cursor is past the name.
void SkeletonWriter::variable(const Declaration &Declared, Scope Where, bool WithType) {
  if (WithType)
    put(Piece::Type);
  const uint32_t Index = declare(Declared);
  if (at(colon) && Where != Scope::Condition)
    At = View.find(At, equal, l_brace, comma, semi); // A bit-field's width.
  if (skip(equal)) {
    put(equal);
    expression(AtComma | AtSecondOperand);
  } else if (at(l_paren) || (at(l_brace) && !holdsStatements(At))) {
    put(equal);
    list();
  }
  finish(Index);
}

} // namespace revz::host
