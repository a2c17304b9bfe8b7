#include "lib/host/SkeletonWriter.h"

namespace revz::host {

using namespace clang::tok;

void SkeletonWriter::block(Action Prologue) {
  brackets(l_brace, [&] {
    if (Prologue)
      Prologue();
    const unsigned Base = Depth;
    unsigned OpenIfs = 0;
    bool IsComplete = true;
    while (!View.closes(At) && Depth <= MaxLevels) {
      // The `if` of an `else` may be in another arm of an #if, or in an unknown macro.
      if ((OpenIfs == 0 || !IsComplete) && skip(kw_else))
        continue;
      At = View.afterAttributes(At);
      OpenIfs += at(kw_if);
      OpenIfs -= OpenIfs && at(kw_else);
      IsComplete = statement();
      if (IsComplete && !at(kw_else, kw_while, kw_catch)) {
        Depth = Base;
        OpenIfs = 0;
      }
    }
    if (!IsComplete)
      put(semi);
    lose(View.find(At), /*TooDeep=*/true);
  });
}

bool SkeletonWriter::statement() {
  switch (View.kind(At)) {
  case kw_if:
  case kw_for:
  case kw_while:
  case kw_switch:
  case kw_catch:
    control();
    return false;
  case kw_do:
    deepen(1);
    [[fallthrough]];
  case kw_else:
    take(View.kind(At));
    return false;
  case kw_try:
  case kw___try:
  case unknown:
    ++At;
    return false;
  case l_brace:
    block();
    return true;
  case kw_case:
  case kw_default:
    caseLabel();
    return true;
  case kw_using:
    usingDeclaration();
    skip(semi);
    return true;
  default:
    if (at(identifier) && View.is(At + 1, colon)) {
      At += 2;
      return false;
    }
    if (!declaration(Scope::Block))
      simpleStatement();
    return true;
  }
}

void SkeletonWriter::simpleStatement() {
  if (at(kw_break, kw_continue, kw_goto) || (View.text(At) == "discard" && View.is(At + 1, semi))) {
    jump();
  } else if (at(kw_static_assert, kw__Static_assert, kw_namespace, kw_asm)) {
    At = View.find(At, semi);
  } else {
    if (at(kw_return, kw_co_return))
      take(kw_return);
    if (!at(semi) && !View.closes(At))
      expression(AtSecondOperand);
  }
  put(semi);
  skip(semi);
}

/// Written as a value, which Clang also accepts where an unknown macro opens the loop.
void SkeletonWriter::jump() {
  const Extent Keyword{At, At + 1};
  At += at(kw_goto) && View.is(At + 1, identifier) ? 2 : 1;
  put(Piece::Jump, {{Keyword.First, At}, Keyword});
}

void SkeletonWriter::control() {
  const TokenKind Keyword = View.kind(At);
  const uint32_t Open = At + 1 + View.is(At + 1, kw_constexpr);
  if (!View.is(Open, l_paren))
    return lose(Open);
  deepen(2);
  take(Keyword == kw_catch ? kw_if : Keyword);
  At = Open;
  brackets(l_paren, [&] {
    if (Keyword == kw_catch) {
      put(Piece::Opaque, QualifiedName::of({Open - 1, Open}));
      At = View.find(At);
      return;
    }
    for (bool More = true; More;) {
      const bool IsOmitted = Keyword == kw_for && (at(semi) || View.closes(At));
      if (!IsOmitted && !declaration(Scope::Condition))
        expression(0);
      More = at(semi, colon);
      if (More)
        take(View.kind(At));
    }
  });
}

/// Even `default` gets a value, since Clang drops a switch with two of them, as both arms of an #if have.
void SkeletonWriter::caseLabel() {
  const bool HasValue = at(kw_case);
  take(kw_case);
  put(l_paren);
  HasValue ? expression(AtColon) : put(Piece::Value);
  put(r_paren);
  at(colon) ? take(colon) : put(colon);
  put(semi);
}

} // namespace revz::host
