#pragma once

#include "lib/precision/Camera.h"
#include "rules/Rules.h"

namespace revz {

/// Each camera with the depth buffer of its program. Needs the sites of `projection` and `depth-format`.
struct SceneCameras {
  explicit SceneCameras(Analysis &Run);

  std::vector<Camera> All;
};

/// The `near-plane` notes.
void findNearPlanes(Analysis &Run);

} // namespace revz
