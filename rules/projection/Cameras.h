#pragma once

#include "rules/projection/Helpers.h"

namespace revz {

/// A projection from a library's helper, with one pair of planes that reaches it.
struct HelperCamera {
  Node Helper; ///< The call.
  Node Planes; ///< The near distance, where it is written. It may be in a caller.
  double Near = 0;
  double Far = 0; ///< Perhaps infinite. Near is the smaller, whatever the direction.
  bool IsPerspective = false;
  Polarity Direction = Polarity::Unknown;
  Space DepthSpace = Space::Scene;
};

/// Every camera whose planes are constants.
std::vector<HelperCamera> findHelperCameras(Analysis &Run);

Polarity polarityOf(Analysis &Run, const HelperCall &Helper);

} // namespace revz
