#pragma once

#include "lib/source/Span.h"

#include <variant>
#include <vector>

namespace revz {

/// New text, or a piece of the old text, which is copied with the edits inside it applied.
using Piece = std::variant<std::string, Span>;

/// Replaces Where, which is empty for an insertion. Edits may nest: wrapping `x` is {x, {"1.0 - ", x}}.
/// A "\n" in new text becomes the line end and the indentation of the line where the edit begins.
struct Edit {
  Span Where;
  std::vector<Piece> Pieces;

  bool operator==(const Edit &) const = default;
};

/// Marks an edit whose text is worked out from Other, as one half of a swap. It then stays in its place when
/// the other half copies the text that it replaces.
inline Edit takingFrom(Edit Half, const Span &Other) {
  Half.Pieces.emplace_back(Other.front());
  return Half;
}

} // namespace revz
