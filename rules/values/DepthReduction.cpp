#include "lib/source/Words.h"
#include "rules/values/ValueRules.h"

#include <llvm/ADT/STLExtras.h>
#include <set>

namespace revz {

/// Whether the names around a reduction say that it is after the nearest depth, or the farthest.
static std::optional<bool> seeksNearest(const Flow &Values, TermId Reduction) {
  const std::string Names = namesAround(Values[Reduction].Origin);
  const bool Near = mentions(Names, {"closest", "nearest"}),
             Far = mentions(Names, {"farthest", "furthest", "occluder"});
  if (Near != Far)
    return Near;
  // An occlusion pyramid must hold the farthest depth.
  const auto Stored = llvm::find_if(Values.Sinks, [&](const Sink &Use) {
    return Use.EntryId == Values[Reduction].EntryId && Use.Kind == SinkKind::Memory &&
           (hasWord(Use.Name, {"hzb"}) || mentions(Use.Name, {"occlu"}));
  });
  return Stored == Values.Sinks.end() ? std::nullopt : std::optional(false);
}

void findDepthReductions(Analysis &Run) {
  const SolvedValues &Solved = Run.shared<SolvedValues>();
  const Flow &Values = Solved.Values;
  const std::vector<const Change *> Reductions = Solved.changesFor(Use::Reduction);
  std::set<std::pair<uint32_t, TermKind>> Kinds;
  for (const Change *Found : Reductions)
    Kinds.emplace(Values[Found->Term].EntryId, Values[Found->Term].Kind);
  for (const Change *Found : Reductions) {
    const Term &Reduction = Values[Found->Planned.Why.Consumer];
    const bool IsOneSided = Kinds.contains({Reduction.EntryId, TermKind::Min}) !=
                            Kinds.contains({Reduction.EntryId, TermKind::Max});
    const std::optional<bool> Nearest = IsOneSided && Reduction.Kind != TermKind::Clamp
                                            ? seeksNearest(Values, Found->Planned.Why.Consumer)
                                            : std::nullopt;
    Run.Sites.push_back(
        Solved.site(*Found, "depth-reduction",
                    Nearest ? forwardIf(*Nearest == (Reduction.Kind == TermKind::Min)) : Polarity::Unknown,
                    "this picks among raw depths; under reverse-Z the nearest is the greatest"));
  }
}

} // namespace revz
