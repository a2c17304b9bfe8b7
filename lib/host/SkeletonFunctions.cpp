#include "lib/host/SkeletonWriter.h"

namespace revz::host {

using namespace clang::tok;

/// Tells `Matrix view(const Camera &)` from `Matrix View(1.0f)`, and `Camera(float Near)` from a macro's
/// call.
bool SkeletonWriter::opensParameters(const Head &Start, Scope Where) const {
  const uint32_t Open = Start.End, Next = View.after(Open);
  const bool ReturnsNothing = Start.Type && View.is(Start.Type.First, kw_void) && !(Start.Flags & Pointer);
  if (Where == Scope::Block || Where == Scope::Condition)
    return Where == Scope::Block && (ReturnsNothing || Start.IsExtern);
  if (ReturnsNothing || View.is(Next, l_brace, colon, equal, arrow, kw_noexcept, kw_try))
    return true;
  if (Start.Declared && Start.Type)
    return Where == Scope::Class || !View.is(Next, semi, comma) || Next == Open + 2 || holdsParameters(Open);
  const bool IsOneWord = !Start.HasKeyword && Open == Start.First + 1;
  return !IsOneWord || (Where == Scope::Class && !isMacro(Start.First)) || holdsParameters(Open);
}

/// Lone names could be types or values, and count as values.
bool SkeletonWriter::holdsParameters(uint32_t Open) const {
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
      Trailing = Returned.Type;
      At = Returned.End;
    } else if (at(kw_requires)) {
      skipRequiresClause();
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
