#include "lib/values/Carriers.h"
#include "lib/values/Linearization.h"
#include "rules/values/ValueRules.h"

#include <set>

namespace revz {

void findPrecisionLoss(Analysis &Run) {
  if (Run.Mode != Command::Check)
    return;
  const SolvedValues &Solved = Run.shared<SolvedValues>();
  const Flow &Values = Solved.Values;
  std::set<Span> Seen;
  for (TermId Id = 1; Id < Values.size(); ++Id) {
    if (Values[Id].Kind != TermKind::Div || !Solved.Live[Id] || !Values[Values.operand(Id, 1)].Carries)
      continue;
    for (const Carrier &Each : factorsOf(Values, Values.operand(Id, 1))) {
      const Source &From = Values.sourceOf(Each.Lane);
      if (!Each.Complemented || !((From.DepthLanes >> Values[Each.Lane].Lane) & 1) ||
          Seen.contains(Values[Id].Origin.span()))
        continue;
      const std::optional<DistanceCurve> Curve = curveOf(Values, Id, Each.Lane);
      if (!Curve || Curve->Direction != Polarity::Reversed)
        continue;
      Site Loss = Solved.site(Id, "precision-loss", Polarity::Neither,
                              "reversed depth is turned forward with 1 - d before this makes it a distance, "
                              "which throws the gained precision away");
      Loss.Level = Severity::Warning;
      Loss.AffectsPicture = false;
      Loss.DepthSpace = From.DepthSpace;
      Loss.Advice = "Use the reversed formula on d itself: near * far / (near + d * (far - near)).";
      Loss.Because = {From.Why};
      Seen.insert(Loss.Where);
      Run.Sites.push_back(std::move(Loss));
    }
  }
}

} // namespace revz
