#pragma once

#include "rules/projection/Helpers.h"

namespace revz {

/// In float, a far plane this distant gives the matrix of an infinite one, and its square is still finite.
inline constexpr double InfiniteDistance = 1e18;

struct HelperChange {
  bool SwapsPlanes = false;
  bool MovesToZeroToOne = false;
  bool MakesFarInfinite = false;
};

/// Gives the site the edits for this change, and lowers its confidence where they rest on a guess.
void writeChange(Analysis &Run, const HelperCall &Helper, const HelperChange &Change, Site &Found);

} // namespace revz
