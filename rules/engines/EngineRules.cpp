#include "rules/engines/EngineRules.h"

#include <algorithm>

namespace revz {

void findEngineSites(Analysis &Run) {
  std::vector<Site> InAssets;
  const bool EvergineIsForward = findEvergineSites(Run, InAssets);
  dropUnrealShadowSites(Run);
  adaptShaderSites(Run, EvergineIsForward);
  std::ranges::move(InAssets, std::back_inserter(Run.Sites));
  findUnityMisuse(Run);
  findUnityOffsets(Run);
  findEffectStates(Run);
}

} // namespace revz
