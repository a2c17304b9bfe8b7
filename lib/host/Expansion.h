#pragma once

#include "lib/host/SplicedText.h"
#include "lib/host/TokenParser.h"

#include <memory>

namespace revz::host {

/// The preprocessor may handle this many tokens on the way to one token of output.
inline constexpr size_t MaxTokensPerMacroUse = 200'000;
/// Macros may give a file this many tokens, each counted once for every macro that it passes through.
inline constexpr size_t MaxExpandedTokens = 1'000'000;

struct Expansion {
  std::vector<CodeToken> Tokens;
  /// What was used up on the way: the names of macros where defined and used, and uses that quote or paste
  /// their arguments.
  std::vector<Range> Consumed;
  /// The use of a macro that passed a limit. From there on no macro is expanded.
  std::optional<Range> Overflow;
  std::shared_ptr<void> Spellings; ///< Owns the tokens' text, with the input.
};

/// The directives that an input begins with. Defines are `NAME` or `NAME=VALUE`.
std::string preambleOf(const std::vector<std::string> &Defines, bool IsC);

Expansion expand(const SplicedText &Input, bool IsC);

} // namespace revz::host
