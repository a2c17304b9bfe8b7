// Reads the comparison that a name spells, whichever API or engine it belongs to.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace revz {

enum class Ordering : uint8_t {
  None,    ///< The name is no comparison.
  Neutral, ///< Never, always, equal or not equal.
  Less,
  Greater
};

struct Comparison {
  Ordering Order = Ordering::None;
  bool OrEqual = false;

  bool isDirected() const { return Order >= Ordering::Less; }
  Comparison mirrored() const;
  bool operator==(const Comparison &) const = default;
};

/// `GL_LEQUAL`, `eLessOrEqual`, `CMP_LE` and `depth_less_equal_state` all spell less-or-equal.
Comparison comparisonIn(std::string_view Name);

/// Name with its comparison turned round, in the same letter case.
std::string mirrorSpelling(std::string_view Name);

} // namespace revz
