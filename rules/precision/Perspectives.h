#pragma once

#include "lib/precision/Scheme.h"
#include "rules/Rules.h"

namespace revz {

/// A perspective projection, by the expressions in the places of its planes. Far is null if it has none.
struct Perspective {
  Node Near;
  Node Far;
  Polarity Direction = Polarity::Unknown;
};

/// The matrices written out by hand, which the `projection` rule notes here as it recognizes them.
struct WrittenPerspectives {
  explicit WrittenPerspectives(Analysis &) {}

  std::vector<Perspective> All;
};

/// One pair of constants that reaches a perspective projection.
struct ConstantPlanes {
  Node Near; ///< Where the smaller is written, perhaps in a caller.
  Planes Range;
  Polarity Direction = Polarity::Unknown;
};

/// Of the scene, from libraries' helpers and written matrices. Each pair comes once.
std::vector<ConstantPlanes> findConstantPlanes(Analysis &Run);

} // namespace revz
