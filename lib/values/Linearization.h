#pragma once

#include "lib/values/Flow.h"

namespace revz {

/// What numbers say about a term as a function of one of its inputs, taken as depth.
struct DistanceCurve {
  bool SpansPlanes = false; ///< Its ends are two of its other inputs: a near and a far plane.
  bool NamesNear = false;
  bool NamesFar = false;
  bool IsInfinite = false; ///< It has a pole at an end of the range.
  Polarity Direction = Polarity::Unknown;
};

/// None if the term depends on anything but Depth, constants and uniforms.
std::optional<DistanceCurve> curveOf(const Flow &Values, TermId Distance, TermId Depth,
                                     llvm::function_ref<std::optional<double>(TermId)> HostValue = nullptr);

} // namespace revz
