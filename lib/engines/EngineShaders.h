#pragma once

#include "lib/shader/ShaderSource.h"

namespace revz {

/// The shaders that its engine would compile from a whole file, with what the engine sets up around them.

std::vector<ShaderSource> engineShadersOf(ShaderSource Whole, Sources &Files);

} // namespace revz
