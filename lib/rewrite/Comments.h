// Reads the comments that speak to revz: `revz: allow RULE`, `revz: forward` and `revz: pending RULE`.
#pragma once

#include "lib/flow/Site.h"
#include "lib/source/SourceFile.h"

namespace revz {

enum class Verb : uint8_t { Allow, Forward, Pending, Unknown };

/// Ends a pending mark whose line also holds a finished site of its rule, which must not be mirrored again.
inline constexpr std::string_view InPartNote = " (in part)";

struct Comment {
  Verb Says = Verb::Unknown;
  std::vector<std::string> Rules;
  bool InPart = false;
  Span Where;
  Span Scope; ///< The code that it speaks of.

  bool covers(const Site &Place) const;
};

/// What starts a line comment in this file: `//` in code, `#` in an engine's assets. Empty if the
/// format has no comments.
std::string_view commentLeader(const SourceFile &File);

/// In the order of the text.
std::vector<Comment> readComments(const SourceFile &File);

/// The start of the line that holds Offset, or of the first line that backslashes join to it.
uint32_t joinedLineStart(const SourceFile &File, uint32_t Offset);

} // namespace revz
