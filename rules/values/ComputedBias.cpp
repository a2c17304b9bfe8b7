#include "lib/values/Sampler.h"
#include "rules/values/ValueRules.h"

#include <set>

namespace revz {

/// A receiver's bias moves it toward the light, and an occluder's away.
static Polarity polarityOf(const SolvedValues &Solved, const Change &Found) {
  const Flow &Values = Solved.Values;
  const Cause &Why = Found.Planned.Why;
  const bool IsCompared =
      Why.At ? Why.At->Kind == SinkKind::Reference : Values[Why.Consumer].Kind == TermKind::Compare;
  const Source &From = Values.Sources[Why.From];
  if (Found.Planned.Core != Step::FlipBias || !IsCompared || From.DepthSpace != Space::Shadow)
    return Polarity::Unknown;
  const TermId Deep = Values.operand(
      Found.Term, Solved.Plan.Shapes[Values.operand(Found.Term, 0)].Natural == Form::Plain ? 1 : 0);
  const TermId Amount = Values.operand(Found.Term, Values.operand(Found.Term, 0) == Deep ? 1 : 0);
  // A uniform may hold either sign.
  if (Values[Values.strip(Amount)].Kind == TermKind::Lane)
    return Polarity::Unknown;
  std::set<bool> Lowers;
  for (uint64_t Seed = 1; Seed <= 6; ++Seed) {
    Sampler Point(Values, Seed);
    Lowers.insert(Point(Found.Term) < Point(Deep));
  }
  return Lowers.size() == 1 ? forwardIf(*Lowers.begin() == (From.Kind != SourceKind::Fetch))
                            : Polarity::Unknown;
}

void findComputedBiases(Analysis &Run) {
  const SolvedValues &Solved = Run.shared<SolvedValues>();
  for (const Change *Found : Solved.changesFor(Use::Bias)) {
    const Sink *At = Found->Planned.Why.At;
    const bool Nudges = At && At->Kind == SinkKind::Position;
    Run.Sites.push_back(
        Solved.site(*Found, Nudges ? "clip-position" : "depth-bias", polarityOf(Solved, *Found),
                    "this offset moves depth; under reverse-Z the same sign moves it the other way"));
  }
}

} // namespace revz
