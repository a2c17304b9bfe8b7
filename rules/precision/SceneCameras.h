#pragma once

#include "lib/precision/Camera.h"
#include "rules/Rules.h"

namespace revz {

/// Each camera with the depth buffer of its program. Needs the sites of `projection` and `depth-format`.
void findSceneCameras(Analysis &Run);

/// The `near-plane` notes, from the cameras.
void findNearPlanes(Analysis &Run);

} // namespace revz
