// clear-depth
#include "lib/links/Access.h"
#include "rules/state/Mirroring.h"
#include "rules/state/Settings.h"
#include "rules/state/StateRules.h"
#include "rules/state/Strays.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

/// Direct3D asks for a depth even when it clears only stencil.
static bool clearsOnlyStencil(Analysis &Run, const ApiValue &Sink) {
  return llvm::any_of(Run.shared<ProjectApis>().withRole("clear_flags"), [&](const ApiValue &Flags) {
    return Flags.Place == Sink.Place && Flags.Value.is(Op::Name) && !Run.Code.declarationOf(Flags.Value) &&
           !isMadeFromWord(Run.Code, Flags.Value, {"depth"});
  });
}

/// Whether the function reads the API's field again, for something that is not depth.
static bool isReadAgain(const Program &Code, const MirrorPlan &Plan, const ApiValue &Sink) {
  const auto Reads = [&](Node Use) {
    return Use.is(Op::Member, Sink.Place.text()) && Use[0].text() == Sink.Place[0].text() &&
           !assignedTo(Use) && !Plan.accountsFor(Use) && !Code.declarationOf(Use);
  };
  return Sink.Place.is(Op::Member) && findIn(functionAround(Sink.Place), Reads);
}

void findDepthClears(Analysis &Run) {
  const MirrorPlan Plan(Run, Quantity::Depth, sinksOf(Run, {"clear"}));
  for (const Cut &Place : Plan.cuts()) {
    std::optional<Site> Found = siteFor(Run, Plan, Quantity::Depth, Place, "clear-depth");
    if (!Found ||
        (Place.Value == Place.Sink->Value && clearsOnlyStencil(Run, *Place.Sink) && isLiteral(Place.Value)))
      continue;
    Found->Message =
        Found->Direction == Polarity::Forward    ? "depth is cleared to 1, the near plane under reverse-Z"
        : Found->Direction == Polarity::Reversed ? "depth is cleared to 0, the far plane under reverse-Z"
                                                 : "depth is cleared to a value that reverse-Z mirrors";
    if (isReadAgain(Run.Code, Plan, *Place.Sink)) {
      Found->Confidence = std::min(Found->Confidence, Fix::Review);
      Found->Advice = "Use 1 minus this value, and keep the old one for the code that reads the field again.";
    }
    Run.Sites.push_back(std::move(*Found));
  }
  findStrayClears(Run, Plan);
}

} // namespace revz
