// The resolve and sampler modes of depth-reduction.
#include "lib/links/Access.h"
#include "rules/state/Mirroring.h"
#include "rules/state/Settings.h"
#include "rules/state/StateRules.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

/// Whether the names around a mode, or around the uses of its object, speak of depth.
static bool seemsToBeDepth(const Program &Code, Node Mode) {
  const auto SpeaksOfDepth = [](Node Place) {
    return isDescribedAs(Place, {"depth", "hiz", "hzb", "z", "occlusion"});
  };
  return SpeaksOfDepth(Mode) || llvm::any_of(Code.usesOf(holderOf(Code, Mode).Root), SpeaksOfDepth);
}

static bool isDepthAttachment(const Program &Code, Node Mode) {
  return llvm::any_of(Code.usesOf(holderOf(Code, Mode).Root), [](Node Use) {
    const Node Store = Use.parent().is(Op::Unary, "&") ? Use.parent().parent() : Use.parent();
    return Store.is(Op::Designator, "pDepthAttachment") || Store[0].is(Op::Member, "pDepthAttachment");
  });
}

void findReductionModes(Analysis &Run) {
  const MirrorPlan Plan(Run, Quantity::Mode,
                        sinksOf(Run, {"depth_resolve", "resolve", "reduction", "filter"}));
  for (const Cut &Place : Plan.cuts()) {
    const std::string &Role = Place.Sink->Part->Role;
    // An engine may pick the API's mode by its own, whatever that is used on.
    if (Place.Value.enclosing(Op::Switch) && Role != "depth_resolve")
      continue;
    std::optional<Site> Found = siteFor(Run, Plan, Quantity::Mode, Place, "depth-reduction");
    if (!Found)
      continue;
    const bool IsDepth =
        Role == "depth_resolve" || (Role == "resolve" && isDepthAttachment(Run.Code, Place.Value));
    // A resolve may want either end. A sampler that builds an occlusion pyramid wants the far one.
    if (Role.ends_with("resolve") || !seemsToBeDepth(Run.Code, Place.Value))
      Found->Direction = Polarity::Unknown;
    if (!IsDepth) {
      Found->Confidence = std::min(Found->Confidence, Fix::Review);
      Found->Advice = "If it reduces depth, exchange minimum and maximum.";
    }
    Found->Level = Severity::Warning;
    Found->Message =
        "on depth, `" + std::string(Place.Value.text()) + "` keeps the other end under reverse-Z";
    Run.Sites.push_back(std::move(*Found));
  }
}

} // namespace revz
