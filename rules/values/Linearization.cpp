#include "lib/values/Linearization.h"

#include "lib/values/Carriers.h"
#include "lib/values/HostCoefficients.h"
#include "rules/values/ValueRules.h"

namespace revz {

static std::optional<DistanceCurve> curveAt(Analysis &Run, const Flow &Values, TermId Distance,
                                            TermId Inner) {
  for (const Carrier &Each : factorsOf(Values, Inner))
    if (const Source &From = Values.sourceOf(Each.Lane); (From.DepthLanes >> Values[Each.Lane].Lane) & 1)
      return curveOf(Values, Distance, Each.Lane, [&](TermId Lane) {
        return sampleOnHost(Run.Code, Run.Files, hostCoefficient(Values, Run.Linked, Lane));
      });
  return std::nullopt;
}

std::optional<Polarity> linearizationPolarity(Analysis &Run, const Change &Found) {
  const Flow &Values = Run.shared<SolvedValues>().Values;
  const Cause &Why = Found.Planned.Why;
  if (Why.Kind != Use::Linearization && Why.Kind != Use::Arithmetic)
    return std::nullopt;
  if (Found.Planned.Core == Step::Keep)
    return Polarity::Unknown;
  const TermId Distance = Why.Kind == Use::Linearization ? Why.Consumer : Found.Term;
  const bool Divides = Values[Distance].Kind == TermKind::Div && Why.Kind == Use::Linearization;
  const std::optional<DistanceCurve> Curve =
      curveAt(Run, Values, Distance, Divides ? Values.operand(Distance, 1) : Distance);
  return Curve && (Divides || Curve->SpansPlanes) ? std::optional(Curve->Direction) : std::nullopt;
}

void findLinearizations(Analysis &Run) {
  const SolvedValues &Solved = Run.shared<SolvedValues>();
  for (const Change &Found : Solved.Changes)
    if (const std::optional<Polarity> Direction = linearizationPolarity(Run, Found))
      Run.Sites.push_back(Solved.site(Found, "linearization", *Direction,
                                      "this turns forward depth into a distance; under reverse-Z the near "
                                      "plane is at 1 and the far plane at 0"));
}

} // namespace revz
