// All that the links of one shader take from the code of another.
#pragma once

#include "lib/flow/Graph.h"

namespace revz {

/// Whether the shader has its own depth at hand, and so may draw it into a colour target.
bool exposesDepth(const Unit &Shader);
bool writesColour(const Unit &Shader);
/// Whether Later takes inputs, and Earlier has an output of each name.
bool feeds(const Unit &Earlier, const Unit &Later);

/// Whether the functions above cannot tell the two apart.
bool haveSameTraits(const Unit &First, const Unit &Second);

} // namespace revz
