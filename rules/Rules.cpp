#include "rules/Rules.h"

#include "rules/engines/EngineRules.h"

namespace revz {

void runRules([[maybe_unused]] Analysis &Run) {
  // API state.

  // Projections, formats and the state that OpenGL implies.

  // Arithmetic on depth, in shaders and on the host.

  // Engines.
  findEvergineSites(Run);
  findUnityOffsets(Run);
  findEffectStates(Run);

  // Precision.
}

} // namespace revz
