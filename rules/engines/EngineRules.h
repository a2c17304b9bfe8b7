// Depth state that is set in assets and scripts, not through a graphics API.
#pragma once

#include "rules/Rules.h"

namespace revz {

/// Render layers, pass tags and C#.
void findEvergineSites(Analysis &Run);
/// Advice on ShaderLab's `Offset`, which Unity mirrors by itself.
void findUnityOffsets(Analysis &Run);
/// State blocks and techniques in Direct3D's effect files.
void findEffectStates(Analysis &Run);

} // namespace revz
