// Variables, parameters and functions.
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

void SkeletonWriter::declarators(Head Start, const Declaration &Common, Scope Where) {
  for (bool IsFirst = true;; IsFirst = false) {
    Declaration Declared = declarator(Start, Common);
    if (!Declared.Name) {
      // `struct Camera;` or `int : 4;`
      put(semi);
      return at(colon, semi) ? void(At = View.find(At, semi)) : void();
    }
    if (!Start.IsTypedef && Start.Declared && at(l_paren) && opensParameters(Start, Where)) {
      if (function(Declared, Where))
        return;
    } else if (Start.IsTypedef) {
      At = Declared.Whole.End = View.find(At, comma, semi);
      Declared.Kind = Op::Alias;
      TypeNames.insert(View.text(Declared.Name.First));
      // `typedef struct {...} Camera` has named the struct.
      if (View.text(Declared.Name.First) != View.text(Declared.Type.First) ||
          Declared.Type.End > Declared.Type.First + 1) {
        put(kw_typedef);
        put(Piece::Type);
        declare(Declared);
      }
    } else {
      if (IsFirst || Where != Scope::Condition)
        put(Piece::Type);
      const uint32_t Index = declare(Declared);
      initializer(Where);
      finish(Index);
    }
    const bool More = skip(comma);
    if (More || Where != Scope::Condition)
      put(Where == Scope::Condition ? comma : semi);
    if (!More)
      return void(Where != Scope::Condition && skip(semi));
    const bool IsTypedef = Start.IsTypedef;
    Start = View.head(At, Context::Declaration, Start.Type);
    Start.IsTypedef = IsTypedef;
  }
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

void SkeletonWriter::initializer(Scope Where) {
  if (at(colon) && Where != Scope::Condition)
    At = View.find(At, equal, l_brace, comma, semi); // A bit-field's width.
  if (skip(equal)) {
    put(equal);
    expression(AtComma | AtSecondOperand);
  } else if (at(l_paren) || (at(l_brace) && !holdsStatements(At))) {
    put(equal);
    list();
  }
}

/// Tells `Matrix view(const Camera &)` from `Matrix View(1.0f)`, and `Camera(float Near)` from a macro's
/// call.
bool SkeletonWriter::opensParameters(const Head &Start, Scope Where) const {
  const uint32_t Open = Start.End, Next = View.after(Open);
  const bool ReturnsNothing = Start.Type && View.is(Start.Type.First, kw_void) && !(Start.Flags & Pointer);
  if (Where == Scope::Block || Where == Scope::Condition)
    return Where == Scope::Block && (ReturnsNothing || Start.IsExtern);
  const bool IsTyped = Start.Declared && Start.Type;
  const bool MayBeMacro = !IsTyped && !Start.HasKeyword && Open == Start.First + 1;
  if (ReturnsNothing || View.is(Next, l_brace, colon, equal, arrow, kw_noexcept, kw_try))
    return true;
  if (IsTyped ? Where == Scope::Class || !View.is(Next, semi, comma) || Next == Open + 2
              : !MayBeMacro || (Where == Scope::Class && !isMacro(Start.First)))
    return true;
  for (uint32_t Here = Open + 1; !View.closes(Here);) {
    const Head Parameter = View.head(Here, Context::Statement);
    if (!Parameter.Type || !View.is(Parameter.End, comma, r_paren, equal, l_square))
      return Parameter.HasKeyword && (Parameter.Declared || nameInParentheses(Parameter.End));
    if (Parameter.Declared || Parameter.HasKeyword || Parameter.Flags)
      return true;
    Here = View.find(Here, comma);
    Here += View.is(Here, comma);
  }
  return false;
}

bool SkeletonWriter::function(Declaration Declared, Scope Where) {
  Declared.Kind = Op::Function;
  put(Piece::Type);
  const uint32_t Index = declare(Declared);
  parameters();
  if (const Extent Trailing = functionSuffix())
    Result.Declarations[Index].Type = Trailing;
  const uint32_t Initializers = At;
  if (at(colon)) {
    // Braces after a name initialize it.
    do
      At = View.find(View.after(At), l_brace, semi);
    while (at(l_brace) && View.is(At - 1, identifier, greater, greatergreater));
  }
  const bool HasBody = at(l_brace) && Where != Scope::Block;
  if (HasBody)
    block([&] { visit(Initializers, [&] { constructorInitializers(); }); });
  else if (at(equal))
    At = View.find(At, semi);
  finish(Index);
  return HasBody;
}

void SkeletonWriter::parameters() {
  if (!at(l_paren)) {
    put(l_paren);
    return put(r_paren);
  }
  brackets(l_paren, [&] {
    if (!(View.closes(At + 1) && skip(kw_void)))
      separated([&] { parameter(); });
  });
}

void SkeletonWriter::parameter() {
  skip(kw_this);
  const Head Start = View.head(At, Context::Declaration);
  Declaration Declared = declarator(Start, {.Kind = Op::Param, .Type = Start.Type});
  if (Start.Declared)
    TypeNames.insert(View.text(Start.Type.Identifier.First));
  if (!Start.Type && skip(ellipsis))
    Declared.Type = {At - 1, At};
  put(Piece::Type);
  const uint32_t Index = declare(Declared);
  if (skip(equal)) {
    put(equal);
    expression(AtComma);
  }
  finish(Index);
}

Extent SkeletonWriter::functionSuffix() {
  Extent Trailing;
  while (true) {
    At = View.afterAttributes(At);
    const bool IsWord = at(kw_const) || (at(identifier) && looksLikeMacro(View.text(At)));
    if (skip(arrow)) {
      const Head Returned = View.head(At, Context::Declaration);
      const bool HasOneName = Returned.Declared && View.text(Returned.Declared.First) == "override";
      Trailing = Returned.Type;
      At = HasOneName ? Returned.Declared.End : Returned.End;
    } else if (at(kw_requires)) {
      --At;
      skipTemplateHead();
    } else if ((IsWord && (!View.startsLine(At) || View.is(At + 1, l_brace, semi, equal, kw_noexcept) ||
                           View.text(At + 1) == "override")) ||
               at(kw_noexcept, kw_throw, kw_volatile, kw_mutable, kw_constexpr, kw_try, amp, ampamp) ||
               View.text(At) == "override" || View.text(At) == "final") {
      At = View.is(At + 1, l_paren) ? View.after(At + 1) : At + 1;
    } else {
      return Trailing;
    }
  }
}

void SkeletonWriter::constructorInitializers() {
  while (skip(colon) || skip(comma)) {
    const QualifiedName Target = View.name(At, Context::Declaration);
    if (Target && View.is(Target.End, l_paren, l_brace)) {
      put(Piece::Value, Target);
      put(equal);
      At = Target.End;
      list();
      put(semi);
      skip(ellipsis);
    }
    lose(View.find(At, comma, l_brace));
  }
}

} // namespace revz::host
