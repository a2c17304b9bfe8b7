#include "lib/values/Builtins.h"
#include "lib/values/Carriers.h"
#include "lib/values/Names.h"
#include "rules/engines/EngineRules.h"
#include "rules/values/ValueRules.h"

#include <llvm/ADT/STLExtras.h>
#include <set>

namespace revz {

/// Whether every way that raw depth takes to this term turns it round, or whether none does.
static bool carriesDepth(const Flow &Values, TermId Id, bool Complemented) {
  llvm::SmallVector<Carrier, 4> Depths = carriersOf(Values, Id);
  llvm::erase_if(Depths, [&](const Carrier &Each) {
    return !((Values.sourceOf(Each.Lane).DepthLanes >> Values[Each.Lane].Lane) & 1);
  });
  return !Depths.empty() &&
         llvm::all_of(Depths, [&](const Carrier &Each) { return Each.Complemented == Complemented; });
}

void findUnityMisuse(Analysis &Run) {
  const SolvedValues &Solved = Run.shared<SolvedValues>();
  const Flow &Values = Solved.Values;
  std::set<Span> Seen;
  const auto Report = [&](TermId Id, const char *Rule, std::string Message, const char *Advice) {
    Site Found = Solved.site(Id, Rule, Polarity::Neither, std::move(Message));
    Found.Advice = Advice;
    if (Values[Id].Origin && Seen.insert(Found.Where).second)
      Run.Sites.push_back(std::move(Found));
  };
  for (const Sink &Use : Values.Sinks)
    if (Use.Kind == SinkKind::EngineDepth && carriesDepth(Values, Use.Values[0], true))
      Report(Use.Values[0], "linearization",
             "`" + std::string(Use.Name) +
                 "` follows the platform's convention by itself, but is given 1 - d",
             "Pass it the depth as it is stored.");
  for (const Source &Matrix : Values.Sources)
    if (staysForward(Matrix.Name) && (Matrix.Hints & Unprojects) && Matrix.Operands.size() == 4 &&
        carriesDepth(Values, Matrix.Operands[2], false))
      Report(Matrix.Operands[2], "unprojection",
             "`" + std::string(Matrix.Name) + "` expects forward depth on every platform",
             "Use 1 - d under `#if UNITY_REVERSED_Z`.");
}

} // namespace revz
