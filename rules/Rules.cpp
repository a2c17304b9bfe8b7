#include "rules/Rules.h"

#include "lib/values/HostFunctions.h"
#include "rules/Pins.h"
#include "rules/engines/EngineRules.h"
#include "rules/formats/Formats.h"
#include "rules/opengl/ClipControl.h"
#include "rules/precision/SceneCameras.h"
#include "rules/projection/Helpers.h"
#include "rules/state/StateRules.h"
#include "rules/values/Matrices.h"
#include "rules/values/ValueRules.h"

namespace revz {

static void findState(Analysis &Run) {
  findCompareOps(Run);
  findDepthClears(Run);
  findDepthBiases(Run);
  findSamplerBorders(Run);
  findDepthRanges(Run);
  findReductionModes(Run);
  findDepthConsumers(Run);
  findDefaultState(Run);
  findImplicitState(Run);
  findUnrealSites(Run);
}

static void findMatrices(Analysis &Run) {
  findFrustumPlanes(Run);
  findWrittenProjections(Run);
  findRangeMatrices(Run);
}

static void findProjectionsAndFormats(Analysis &Run) {
  findProjectionHelpers(Run);
  findImplicitGlState(Run);
  findDepthFormats(Run);
  findMatrices(Run);
  findSceneCameras(Run);
  findNearPlanes(Run);
}

static void findArithmetic(Analysis &Run) {
  findRawDepthCompares(Run);
  findLinearizations(Run);
  findRawDepthUses(Run);
  findDepthWrites(Run);
  findClipPositions(Run);
  findDepthRemaps(Run);
  findDepthReductions(Run);
  findComputedBiases(Run);
  findUnprojections(Run);
  findPrecisionLoss(Run);
  findLogDepth(Run);
}

static bool isEngines(const Unit *Code) { return Code->info().Engine != Dialect::Plain; }

/// The sites in an engine's shaders are adapted together, so their matrices are found here.
static void findInShaders(Analysis &Run) {
  findArithmetic(Run);
  UnitList All = Run.Units;
  std::erase_if(Run.Units, std::not_fn(isEngines));
  findMatrices(Run);
  Run.Units = std::move(All);
  findEngineSites(Run);
}

std::vector<RuleGroup> ruleGroupsFor(const Program &Code) {
  Sides Split = splitSides(Code);
  UnitList Plain;
  for (const Unit &Each : Code.units())
    if (!isEngines(&Each))
      Plain.push_back(&Each);
  // Those that tend to take longest start first.
  return {{findInShaders, std::move(Split.Shaders), /*SolvesShaders=*/true},
          {findArithmetic, std::move(Split.Host)},
          {findProjectionsAndFormats, std::move(Plain)},
          {findState}};
}

void runLastRules(Analysis &Run) {
  dropUnrealShadowSites(Run);
  pinSharedDefaults(Run);
}

} // namespace revz
