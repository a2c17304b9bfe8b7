#include "rules/Rules.h"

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

void runRules([[maybe_unused]] Analysis &Run) {
  // API state.
  findCompareOps(Run);
  findDepthClears(Run);
  findDepthBiases(Run);
  findSamplerBorders(Run);
  findDepthRanges(Run);
  findReductionModes(Run);
  findDepthConsumers(Run);
  findDefaultState(Run);
  findImplicitState(Run);

  // Projections, formats and the state that OpenGL implies.
  findProjectionHelpers(Run);
  findImplicitGlState(Run);
  findDepthFormats(Run);

  // Arithmetic on depth, in shaders and on the host.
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
  findFrustumPlanes(Run);
  findWrittenProjections(Run);
  findRangeMatrices(Run);

  // Engines.
  findEngineSites(Run);

  // Precision.
  findNearPlanes(Run);

  pinSharedDefaults(Run);
}

} // namespace revz
