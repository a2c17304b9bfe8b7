// clear-depth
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

void findDepthClears(Analysis &Run) {
  const MirrorPlan Plan(Run, Quantity::Depth, sinksOf(Run, {"clear"}));
  for (const Cut &Place : Plan.cuts()) {
    std::optional<Site> Found = siteFor(Run, Plan, Quantity::Depth, Place, "clear-depth");
    if (!Found || (Place.Value == Place.Sink->Value && clearsOnlyStencil(Run, *Place.Sink) && isLiteral(Place.Value)))
      continue;
    Found->Message = Found->Direction == Polarity::Forward    ? "depth is cleared to 1, the near plane under reverse-Z"
                     : Found->Direction == Polarity::Reversed ? "depth is cleared to 0, the far plane under reverse-Z"
                                                              : "depth is cleared to a value that reverse-Z mirrors";
    Run.Sites.push_back(std::move(*Found));
  }
  findStrayClears(Run, Plan);
}

} // namespace revz
