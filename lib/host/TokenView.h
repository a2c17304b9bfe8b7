// Looks ahead in tokens. With no declarations to consult, position tells types from values.
#pragma once

#include "lib/host/TokenParser.h"

#include <algorithm>

namespace revz::host {

/// The tokens [First, End).
struct Extent {
  uint32_t First = 0;
  uint32_t End = 0;

  explicit operator bool() const { return First < End; }
};

/// `a::B<c>::name<d>`, or any other run of tokens that acts as one name.
struct QualifiedName : Extent {
  Extent Identifier; ///< `name`, `~name` or `operator==`

  static QualifiedName of(Extent Tokens) { return {Tokens, Tokens}; }
};

/// What a declaration says up to its name: `static const API Matrix *Camera::current`.
struct Head : Extent {
  QualifiedName Type;
  QualifiedName Declared;
  uint16_t Flags = 0;
  bool HasKeyword = false; ///< No expression begins like this.
  bool IsTypedef = false;
  bool IsExtern = false;
  bool DefinesType = false; ///< End is at the keyword of `struct A {` or `enum B {`.
};

bool isBuiltinType(tok::TokenKind Kind);
/// Whether the name has no lower-case letter, or is reserved.
bool looksLikeMacro(std::string_view Name);

template <typename... Kinds> bool isAny([[maybe_unused]] tok::TokenKind Kind, Kinds... Choices) {
  return ((Kind == Choices) || ...);
}

class TokenView {
public:
  explicit TokenView(std::span<const CodeToken> Tokens);

  size_t size() const { return Kinds.size(); }
  /// A bracket without a partner is `unknown`, but for `{`, which the end of the file closes.
  tok::TokenKind kind(uint32_t At) const { return At < Kinds.size() ? Kinds[At] : tok::eof; }
  template <typename... Kinds> bool is(uint32_t At, Kinds... Choices) const {
    return isAny(kind(At), Choices...);
  }
  std::string_view text(uint32_t At) const { return At < Tokens.size() ? Tokens[At].Text : ""; }
  bool startsLine(uint32_t At) const { return At < Tokens.size() && Tokens[At].StartsLine; }
  bool closes(uint32_t At) const { return is(At, tok::r_paren, tok::r_square, tok::r_brace, tok::eof); }
  /// Past the token, or past the brackets that it opens.
  uint32_t after(uint32_t At) const { return At < Afters.size() ? Afters[At] : At; }
  /// The first of Stops within the current brackets, or else where they close.
  template <typename... Kinds> uint32_t find(uint32_t At, Kinds... Stops) const {
    while (!closes(At) && !is(At, Stops...))
      At = after(At);
    return At;
  }

  enum class Context : uint8_t { Expression, Statement, Declaration };

  /// Past the template arguments that begin at At, or At if `<` compares there.
  uint32_t afterTemplateArguments(uint32_t At, Context Where) const;
  /// Past `[[nodiscard]]`, `alignas(16)` and their like.
  uint32_t afterAttributes(uint32_t At) const;
  /// Empty if no name begins at At.
  QualifiedName name(uint32_t At, Context Where) const;
  /// A lone name counts as the type, unless the caller already knows that: the `*b` of `int a, *b`.
  Head head(uint32_t At, Context Where, QualifiedName KnownType = {}) const;
  /// The `{` of the class or enum whose keyword is at At, or 0 if this is no definition.
  uint32_t bodyOfType(uint32_t At) const;

private:
  class HeadReader;

  uint32_t afterOperatorName(uint32_t At) const;

  std::span<const CodeToken> Tokens;
  std::vector<tok::TokenKind> Kinds;
  std::vector<uint32_t> Afters;
};

} // namespace revz::host
