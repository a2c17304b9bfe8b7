#pragma once

#include "lib/precision/Camera.h"
#include "lib/source/SourceFile.h"

namespace revz {

/// The cameras of Unity's scenes and prefabs, and those whose planes a script sets to numbers.
std::vector<Camera> findUnityCameras(Sources &Files);

} // namespace revz
