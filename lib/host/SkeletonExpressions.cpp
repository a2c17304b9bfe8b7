// Tells operands from operators and leaves their precedence to Clang.
#include "lib/host/SkeletonWriter.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace revz::host {

using namespace clang::tok;

/// An operator of Kind's precedence that Clang cannot take for anything else, or `unknown`.
static TokenKind binaryOperatorFor(TokenKind Kind) {
  if (isAny(Kind, equal, plusequal, minusequal, starequal, slashequal, percentequal, ampequal, pipeequal,
            caretequal, lesslessequal, greatergreaterequal))
    return equal;
  if (isAny(Kind, less, greater, lessequal, greaterequal))
    return lessequal;
  if (isAny(Kind, star, slash, percent, periodstar, arrowstar))
    return slash;
  if (isAny(Kind, lessless, greatergreater, spaceship))
    return lessless;
  if (isAny(Kind, pipepipe, caretcaret))
    return pipepipe;
  return isAny(Kind, plus, minus, equalequal, exclaimequal, amp, tok::pipe, caret, ampamp, question, comma)
             ? Kind
             : unknown;
}

static bool isPrefixOperator(TokenKind Kind) {
  return isAny(Kind, minus, plus, exclaim, tilde, star, amp, plusplus, minusminus, kw_throw, kw_co_await,
               kw_co_yield);
}

void SkeletonWriter::expression(unsigned Stops) {
  const llvm::SaveAndRestore Outer(Depth);
  const unsigned DeepestBefore = std::exchange(Deepest, Depth);
  unsigned OpenQuestions = 0;
  bool HasOperand = false;
  while (!endsExpression(Stops, OpenQuestions)) {
    if (Deepest > MaxLevels) {
      lose(Stops & AtComma ? View.find(At, semi, comma) : View.find(At, semi), /*TooDeep=*/true);
    } else if (at(unknown)) {
      ++At;
    } else if (at(colon) && OpenQuestions) {
      if (!std::exchange(HasOperand, false))
        put(Piece::Value);
      --OpenQuestions;
      take(colon);
    } else if (!HasOperand) {
      HasOperand = operand();
      if (HasOperand)
        continue;
    } else if (const TokenKind Operator = binaryOperatorFor(View.kind(At)); Operator != unknown) {
      OpenQuestions += Operator == question;
      take(Operator);
      HasOperand = false;
    } else if (!postfix()) {
      if (Stops & AtSecondOperand)
        break;
      // An operator with no source joins what an unknown macro has put side by side.
      put(slash);
      skip(colon);
      HasOperand = false;
    }
    ++Depth;
    ++Deepest;
  }
  if (!HasOperand)
    put(Piece::Value);
  for (; OpenQuestions; --OpenQuestions) {
    put(colon);
    put(Piece::Value);
  }
  Deepest = std::max(Deepest, DeepestBefore);
}

bool SkeletonWriter::endsExpression(unsigned Stops, unsigned OpenQuestions) const {
  if (at(comma, colon))
    return !OpenQuestions && (Stops & (at(comma) ? AtComma : AtColon));
  return at(semi) || View.closes(At);
}

bool SkeletonWriter::operand() {
  const TokenKind Kind = View.kind(At);
  if (const uint32_t End = afterStrings(); End > At) {
    take(Piece::Text, End);
  } else if (const QualifiedName Name = View.name(At, Context::Expression)) {
    namedOperand(Name);
  } else if (Kind == caret && View.is(At + 1, l_paren, l_brace)) {
    ++At; // An Objective-C block.
    lambda();
  } else if (isPrefixOperator(Kind) && !(Kind == kw_throw && View.is(At + 1, semi))) {
    take(exclaim);
    return false;
  } else if (Kind == l_paren) {
    return parenthesized();
  } else if (Kind == l_brace) {
    holdsStatements(At) ? lambda() : list();
  } else if (Kind == l_square) {
    View.is(View.after(At), l_paren, l_brace, less, arrow, kw_mutable, kw_noexcept) ? lambda() : message();
  } else if (binaryOperatorFor(Kind) != unknown) {
    put(Piece::Value);
  } else {
    return keywordOperand();
  }
  return true;
}

/// Past the adjacent string literals at the cursor. Unknown macros among them stand for more text.
uint32_t SkeletonWriter::afterStrings() const {
  constexpr unsigned MaxMacrosInARow = 8;
  uint32_t End = At, Here = At;
  for (unsigned Macros = 0; Macros < MaxMacrosInARow;) {
    if (isStringLiteral(View.kind(Here))) {
      End = ++Here;
      Macros = 0;
    } else if (View.is(Here, identifier)) {
      Here = End > At && View.is(Here + 1, l_paren) ? View.after(Here + 1) : Here + 1;
      ++Macros;
    } else {
      break;
    }
  }
  return End > At && (View.closes(Here) || View.is(Here, comma, semi)) ? Here : End;
}

bool SkeletonWriter::keywordOperand() {
  const TokenKind Kind = View.kind(At);
  if (isAny(Kind, kw_static_cast, kw_reinterpret_cast, kw_const_cast, kw_dynamic_cast)) {
    const uint32_t End = View.afterTemplateArguments(At + 1, Context::Declaration);
    put(Piece::Value, {{At, End}, {At, At + 1}});
    At = End;
    return true;
  }
  if (Kind == kw_typename || (Kind == coloncolon && View.is(At + 1, kw_new, kw_delete))) {
    ++At;
    return false;
  }
  if (Kind == kw_new || Kind == kw_delete || (Kind == kw_sizeof && !View.is(At + 1, l_paren, ellipsis))) {
    take(exclaim);
    if (at(Kind == kw_new ? l_paren : l_square))
      At = View.after(At);
    if (Kind != kw_new)
      return false;
  } else if (!isBuiltinType(Kind)) {
    take(Piece::Value, At + 1);
    return true;
  }
  const Head Constructed = View.head(At, Context::Statement);
  if (!Constructed.Type)
    return false;
  namedOperand(Constructed.Type);
  if (Kind == kw_new && !Constructed.Declared)
    At = std::max(At, Constructed.End); // The `*` of `new Light *[4]`.
  return true;
}

void SkeletonWriter::namedOperand(QualifiedName Name) {
  At = Name.End;
  if (at(l_brace) && !holdsStatements(At))
    list(Name);
  else
    put(Piece::Value, Name);
}

bool SkeletonWriter::postfix() {
  if (at(l_paren)) {
    brackets(l_paren, [&] { separated([&] { argument(); }); });
  } else if (at(l_square)) {
    brackets(l_square, [&] {
      put(l_paren);
      expression(0);
      put(r_paren);
    });
  } else if (at(period, arrow) && !View.closes(At + 1)) {
    take(period);
    skip(kw_template);
    QualifiedName Field = View.name(At, Context::Expression);
    if (!Field && !View.closes(At) && !at(semi))
      Field = QualifiedName::of({At, View.after(At + (at(tilde) && View.is(At + 1, identifier)))});
    put(Piece::Value, Field);
    At = std::max(At, Field.End);
  } else if (at(plusplus, minusminus)) {
    take(plusplus);
  } else {
    return skip(ellipsis);
  }
  return true;
}

/// A macro or sizeof may also be given a type or a declaration.
void SkeletonWriter::argument() {
  const bool MayBeType = !at(identifier) || View.is(At + 1, star, amp, less, coloncolon, kw_const);
  const Head Type = MayBeType ? View.head(At, Context::Statement) : Head();
  const bool IsType = Type.HasKeyword || (Type.Flags && !Type.Declared);
  if (!IsType || !Type.Type || !View.is(Type.End, comma, r_paren))
    return expression(AtComma);
  put(Piece::Value, Type.Declared ? Type.Declared : Type.Type);
  At = Type.End;
}

bool SkeletonWriter::parenthesized() {
  const uint32_t End = View.after(At);
  const Head Inside = View.head(At + 1, Context::Statement);
  const bool IsType =
      Inside.Type && !Inside.Declared && (Inside.End == End - 1 || View.is(Inside.End, l_square));
  if (IsType && View.is(End, l_brace) && !holdsStatements(End)) {
    // A compound literal.
    const QualifiedName Type{{At, End}, Inside.Type.Identifier};
    At = End;
    list(Type);
    return true;
  }
  const bool IsFunctionPointer = Inside.Type && View.is(Inside.End, l_paren) &&
                                 View.is(Inside.End + 1, star) && View.is(Inside.End + 2, r_paren);
  if (IsFunctionPointer || (IsType && Inside.End == End - 1 && isCast(Inside))) {
    take(l_paren);
    put(Piece::Type, Inside.Type);
    At = End - 1;
    take(r_paren);
    return false;
  }
  brackets(l_paren, [&] { expression(0); });
  return true;
}

/// The names of the C library's, OpenGL's, Windows's and shading languages' number types.
static bool looksLikeNumberType(llvm::StringRef Name) {
  const llvm::StringRef Stem = Name.rtrim("0123456789x");
  return Name.ends_with("_t") || (Name.consume_front("GL") && !Name.empty() && llvm::isLower(Name[0])) ||
         llvm::is_contained(
             {"float", "half", "double", "int", "uint", "FLOAT", "INT", "UINT", "DWORD", "LONG"}, Stem) ||
         (Stem != Name && llvm::is_contained({"f", "i", "s", "u", "F"}, Stem) && Name.size() == 3);
}

/// Inside is all that a pair of parentheses holds, and could be a type.
bool SkeletonWriter::isCast(const Head &Inside) const {
  const uint32_t Next = Inside.End + 1;
  const TokenKind Kind = View.kind(Next);
  if (!isAny(Kind, l_paren, l_square, minus, plus, star, amp, plusplus, minusminus))
    return isAny(Kind, exclaim, tilde, identifier, coloncolon) || isLiteral(Kind) || getKeywordSpelling(Kind);
  const std::string_view Name = View.text(Inside.Type.Identifier.First);
  if (Inside.HasKeyword || Inside.Flags || TypeNames.contains(Name) || looksLikeNumberType(Name))
    return true;
  // `(Scalar)(a + b)`, but not `(std::min)(a, b)` or `(callback)(a)`.
  return Kind == l_paren && llvm::isUpper(Name[0]) && !View.closes(Next + 1) &&
         View.closes(View.find(Next + 1, comma));
}

/// Objective-C's `[Encoder setDepthBias:1 slopeScale:2]` becomes `Encoder.setDepthBias(1, 2)`.
void SkeletonWriter::message() {
  brackets(l_paren, [&] {
    expression(AtSecondOperand);
    if (!at(identifier))
      return;
    put(period);
    take(Piece::Value, At + 1);
    put(l_paren);
    while (skip(colon) || skip(comma)) {
      expression(AtComma | AtSecondOperand);
      skip(identifier);
      if (at(colon, comma))
        put(comma);
    }
    put(r_paren);
  });
}

} // namespace revz::host
