#include "rules/values/ValueRules.h"

namespace revz {

void findDepthRemaps(Analysis &Run) {
  const SolvedValues &Solved = Run.shared<SolvedValues>();
  for (const Change *Found : Solved.changesFor(Use::Remap)) {
    // Depth may be stretched to -1..1 for other ends than getting back to clip space.
    const bool IsForClipSpace = !isHalved(Found->Planned.To) || Found->Planned.Why.Consumer;
    Run.Sites.push_back(
        Solved.site(*Found, "clip-range", IsForClipSpace ? Polarity::Forward : Polarity::Unknown,
                    isHalved(Found->Planned.To)
                        ? "this stretches depth to -1..1; under reverse-Z clip z is 0..1 already"
                        : "this squeezes z from -1..1 into 0..1; under reverse-Z clip z is 0..1 already"));
  }
}

} // namespace revz
