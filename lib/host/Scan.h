// A file's tokens and directives as written, before any preprocessing.
#pragma once

#include "lib/host/TokenView.h"

namespace revz::host {

struct RawToken {
  tok::TokenKind Kind = tok::unknown; ///< Identifiers and keywords are `raw_identifier`.
  uint32_t Begin = 0;
  uint32_t End = 0;

  std::string_view in(std::string_view Text) const { return Text.substr(Begin, End - Begin); }
};

struct Directive {
  enum Type : uint8_t { Other, Include, Define, Undef, If, Elif, Else, Endif };
  static constexpr uint32_t None = UINT32_MAX;

  Type Kind = Other;
  uint32_t Begin = 0;
  uint32_t End = 0;
  Extent Operands;           ///< The tokens after its keyword, in Scan::DirectiveTokens.
  uint32_t CodeBefore = 0;   ///< How many of Scan::Code come before it.
  uint32_t Enclosing = None; ///< The #if whose arms hold it.
  uint32_t NextArm = None;   ///< For #if, #elif and #else: the directive that ends the arm.
};

/// Conditional directives without a partner count as Other.
struct Scan {
  std::vector<RawToken> Code;
  std::vector<RawToken> DirectiveTokens;
  std::vector<Directive> Directives;

  std::span<const RawToken> operandsOf(const Directive &Line) const {
    return std::span(DirectiveTokens).subspan(Line.Operands.First, Line.Operands.End - Line.Operands.First);
  }
  /// The name that a #define or #undef is about.
  std::string_view macroOf(const Directive &Line, std::string_view Text) const {
    return DirectiveTokens[Line.Operands.First].in(Text);
  }
  /// What stands between an #include's quotes or angle brackets.
  std::string_view includedBy(const Directive &Line, std::string_view Text) const;
};

/// Text at the same length, with a space where the second byte of a GBK or Shift-JIS character reads as a
/// backslash and would carry a comment or string on.
std::string withoutFalseEscapes(std::string Text);

Scan scan(const std::string &Text);

} // namespace revz::host
