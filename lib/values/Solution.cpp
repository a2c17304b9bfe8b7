#include "lib/values/Solution.h"

#include "lib/source/Hash.h"
#include "lib/values/Demands.h"
#include "lib/values/Doubts.h"
#include "lib/values/Evidence.h"
#include "lib/values/Trace.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

uint64_t identityOf(const Site &Found) {
  return hashOf(Found.Rule, Found.Where.Path, Found.Where.Begin, Found.Where.End);
}

Solution::Solution(const Program &Code, const UnitList &Units, const Links &Linked, Sources &Files,
                   const SolveOptions &Options) {
  Values.Common = Options.Given;
  traceValues(Code, Units, [&](const Unit &Shader) { return Linked.pipelineOf(Shader); }, Values);
  Live = Values.liveTerms();
  Evidence(Values, Live, Code, Linked, Options.ExpectsReversed).weigh();
  Plan = planMirror(Values, Live, [&](const Sink &Position) -> std::optional<ClipRange> {
    const Unit &Shader = Values.Entries[Position.EntryId].Function.unit();
    // A z below 0 is clipped once clip z is 0..1, whether or not depth is used.
    if (Linked.usesDepth(Shader) == Answer::No && Values.constant(Position.Values[2]).value_or(0) >= 0)
      return std::nullopt;
    return Linked.clipRangeOf(Shader);
  });
  collectChanges(
      Speller(Values, Live, Plan, Code, Linked, Files, Options.InfiniteFar, Options.SpacesMayDiffer), Linked);
}

static void join(Spelling &Into, const Spelling &Part) {
  for (const Edit &Each : Part.Edits)
    if (!llvm::is_contained(Into.Edits, Each))
      Into.Edits.push_back(Each);
  if (Part.Confidence < Into.Confidence)
    std::tie(Into.Confidence, Into.Obstacle) = std::tie(Part.Confidence, Part.Obstacle);
}

void Solution::collectChanges(const Speller &Words, const Links &Linked) {
  const Doubts Concerns(Values, Live, Plan, Linked);
  std::set<Place> Seen;
  std::map<Span, size_t> ByConsumer;
  // Users come first, so that the change to an operand can join theirs.
  for (const auto &[Id, Planned] : llvm::reverse(Plan.Actions)) {
    const Node At = Values[Id].Origin;
    if (!At || !Seen.insert(placeOf(Values[Id])).second)
      continue;
    Change Found{Id, Planned, At, Words.spell(Id)};
    if (Found.Spelled.Confidence == Fix::None || Found.Spelled.ChangesResult)
      Unchecked.insert(placeOf(Values[Id]));
    if (std::string Doubt = Concerns.about(Id, Planned); !Doubt.empty())
      join(Found.Spelled, {{}, Fix::Review, std::move(Doubt)});

    const Node Consumer = Values[Planned.Why.Consumer].Origin;
    const bool HasUser = Planned.Why.Kind == Use::Comparison || Planned.Why.Kind == Use::Reduction;
    const Span Key = HasUser && Consumer ? Consumer.token() : At.has(Inexact) ? At.token() : At.span();
    if (const auto User = ByConsumer.find(Key); User != ByConsumer.end()) {
      join(Changes[User->second].Spelled, Found.Spelled);
      if (statementOf(At) == statementOf(Changes[User->second].At))
        continue;
    } else if (!HasUser || Consumer == At) {
      ByConsumer[Key] = Changes.size();
    }
    Changes.push_back(std::move(Found));
  }
  llvm::erase_if(Changes, [](const Change &Each) {
    return Each.Spelled.Edits.empty() && Each.Spelled.Confidence == Fix::Exact;
  });
}

} // namespace revz
