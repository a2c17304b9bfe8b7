#pragma once

#include "lib/flow/Graph.h"

namespace revz {

/// In each Range, File indexes ShaderTokens::Paths.
struct ShaderToken {
  std::string Text;
  Range Spelled; ///< Where its characters are, perhaps in a #define. Empty if no file holds them.
  Range Written; ///< The same, or for a token of a macro's body the whole use of that macro.
  Range Use;     ///< The outermost macro use that it comes from, as an argument too. Else Written.
  /// Counts the quotes and escapes before it, for a shader inside string literals.
  uint32_t Run = 0;
  bool FromMacro = false;
  bool StartsLine = false;

  bool isIdentifier() const;
  bool isNumber() const;
  bool isString() const { return Text.starts_with('"'); }
};

/// Tokens [Begin, End).
struct TokenRange {
  uint32_t Begin = 0;
  uint32_t End = 0;

  bool empty() const { return Begin >= End; }
};

/// A directive that becomes an Include, Define or Branch node.
struct ShaderMark {
  Op Kind;
  std::string Text;
  std::string Detail;
  Range Where;
};

/// Where a run of tokens is written, with the flags Parenthesized and Inexact.
struct Placement {
  Range Where;
  uint16_t Flags = 0;
};

/// A shader after preprocessing with one set of defines.
struct ShaderTokens {
  Language Lang = Language::Glsl;
  Dialect Engine = Dialect::Plain;
  Stage ShaderStage = Stage::Unknown;
  bool Compiles = false;          ///< As in UnitInfo.
  std::string Label;              ///< As in UnitInfo.
  std::string Variant;            ///< As in UnitInfo.
  std::string Directives;         ///< The #version and #extension lines.
  std::vector<std::string> Paths; ///< The first is the file that is being parsed.
  std::vector<ShaderToken> Tokens;
  std::vector<ShaderMark> Marks;

  /// Of a range that is not empty. Parentheses counts the pairs that enclose it and belong to no other node.
  Placement extentOf(TokenRange Part, uint32_t Parentheses = 0) const;
  /// The tokens joined, with a space only between words.
  std::string spelling(TokenRange Part) const;
  Span toSpan(const Range &Where) const { return {Paths[Where.File], Where.Begin, Where.End}; }
};

} // namespace revz
