// Projects where an engine owns the convention, and depth state that is set in assets and scripts.
#pragma once

#include "rules/Rules.h"

namespace revz {

/// Runs after the rules on shaders, whose sites it adapts to the engine.
void findEngineSites(Analysis &Run);

/// Render layers, pass tags and C#. Returns whether they show that the project is forward.
bool findEvergineSites(Analysis &Run, std::vector<Site> &Sites);
void adaptShaderSites(Analysis &Run, bool EvergineIsForward);
void findUnrealSites(Analysis &Run);
/// Unreal keeps its shadow maps forward.
void dropUnrealShadowSites(Analysis &Run);
/// Depth that is handed to one of Unity's helpers or matrices the wrong way round.
void findUnityMisuse(Analysis &Run);
/// Advice on ShaderLab's `Offset`, which Unity mirrors by itself.
void findUnityOffsets(Analysis &Run);
/// State blocks and techniques in Direct3D's effect files.
void findEffectStates(Analysis &Run);

} // namespace revz
