#pragma once

#include <memory>
#include <string>
#include <vector>

namespace clang {
class LangOptions;
class Lexer;
} // namespace clang

namespace revz {

struct RawToken {
  enum class Class : uint8_t { End, Identifier, Number, String, Other };

  std::string_view Text;
  uint32_t Offset = 0;
  Class Kind = Class::End;
  bool StartsLine = false;

  explicit operator bool() const { return Kind != Class::End; }
  bool operator==(std::string_view Other) const { return Text == Other; }
  bool isIdentifier() const { return Kind == Class::Identifier; }
  uint32_t end() const { return Offset + static_cast<uint32_t>(Text.size()); }
};

/// Splits text of the C family into tokens, without comments and without preprocessing.
class RawLexer {
public:
  /// The tokens point into Text.
  explicit RawLexer(const std::string &Text);
  ~RawLexer();

  RawToken next();

  static const clang::LangOptions &options();

private:
  const char *Start;
  std::unique_ptr<clang::Lexer> Inner;
};

/// All the tokens, without the end marker.
std::vector<RawToken> rawTokensOf(const std::string &Text);

/// How many characters at the front of a token are escaped line ends, which Clang counts as part of it.
uint32_t leadingSplices(std::string_view Token);

/// Overwrites Text[Begin, End) with spaces, but keeps its line ends.
void blank(std::string &Text, size_t Begin, size_t End);

} // namespace revz
