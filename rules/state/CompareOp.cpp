// compare-op, and the comparisons of shadow-sampler. One plan serves both, as they may share constants.
#include "lib/links/Access.h"
#include "lib/source/Words.h"
#include "rules/state/Comparison.h"
#include "rules/state/Mirroring.h"
#include "rules/state/Presets.h"
#include "rules/state/Settings.h"
#include "rules/state/StateRules.h"
#include "rules/state/Strays.h"
#include "rules/state/Translation.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

/// Whether a flag is cleared or tested here, rather than set.
static bool isMask(const ApiValue &Sink) {
  if (Sink.Shape->Kind != Signature::Form::Constant)
    return false;
  const Node Parent = Sink.Value.parent();
  if (!Parent.is(Op::Binary, "&"))
    return Parent.is(Op::Unary, "~") || Parent.is(Op::Case) || Parent.is(Op::Binary, "==") ||
           Parent.is(Op::Binary, "!=");
  const Node Other = Parent[Parent[0] == Sink.Value ? 1 : 0];
  return !Other.is(Op::Unary, "~") ||
         findIn(Other, [](Node Part) { return mentions(Part.text(), {"depth_test"}); });
}

/// A strict test for what lies behind: the back faces of a light's volume, or an x-ray pass.
static bool looksBehindOnPurpose(Node Value) {
  if (comparisonIn(Value.text()).OrEqual)
    return false;
  if (isDescribedAs(Value, {"invert", "xray", "behind", "occluded", "backface", "backfaces"}))
    return true;
  const Node Statement = statementOf(Value);
  // A state that is named as the reverse of another, rather than after reverse-Z.
  if (const std::string_view Name = accessPathOf(Statement[0]).Root.text();
      hasWord(Name, {"reversed"}) && !hasWord(Name, {"z"}))
    return true;
  const auto CullsFront = [](Node Part) {
    return mentions(Part.text(), {"cull"}) && hasWord(Part.text(), {"front"});
  };
  const size_t At = Statement.indexInParent();
  return Statement.parent().is(Op::Block) &&
         (findIn(Statement.parent()[At - 1], CullsFront) || findIn(Statement.parent()[At + 1], CullsFront));
}

/// A field's default is not in effect unless some object turns the test on and leaves the comparison alone.
static bool isTestOff(Settings &State, const Holder &Object) {
  if (!State.isTestOff(Object) || !Object.Scope.is(Op::Record))
    return State.isTestOff(Object);
  return llvm::none_of(llvm::make_first_range(State.all("test")), [&](const Holder &Other) {
    return !State.isTestOff(Other) && State.of(Other, "compare").empty();
  });
}

static bool tellsConvention(Analysis &Run, const Cut &Place, const Site &Found) {
  auto &State = Run.shared<Settings>();
  const Holder Object = holderOf(Run.Code, Place.Value);
  if (isInMenu(Place.Value))
    return false;
  if (Found.Rule == "shadow-sampler")
    return State.compares(Object) != Answer::No;
  return !isTestOff(State, Object) &&
         !(Found.Direction == Polarity::Forward && Found.DepthSpace == Space::Scene &&
           looksBehindOnPurpose(Place.Value));
}

static std::string messageFor(Analysis &Run, const Cut &Place, const Site &Found) {
  const std::string What = Found.Rule == "compare-op" ? "depth test" : "sampler's comparison";
  if (Found.Direction == Polarity::Unknown && Found.Edits.empty())
    return "this " + What + " is chosen at run time, and less and greater change places under reverse-Z";
  const std::string Name(Place.Value.is(Op::Name) && !Place.Value.has(Inexact)
                             ? Run.Files.text(Place.Value.span())
                             : Place.Value.text());
  return "the " + What + " `" + Name + "` passes what is " +
         (Found.Direction == Polarity::Reversed ? "nearer" : "farther") + " under reverse-Z";
}

void findCompareOps(Analysis &Run) {
  std::vector<ApiValue> Sinks = sinksOf(Run, {"compare", "sampler_compare"});
  std::erase_if(Sinks, isMask);
  const MirrorPlan Plan(Run, Quantity::Comparison, std::move(Sinks));
  std::vector<ComparisonSite> Found;
  for (const Cut &Place : Plan.cuts()) {
    const bool IsSampler = Place.Sink->Part->Role == "sampler_compare";
    std::optional<Site> Made =
        siteFor(Run, Plan, Quantity::Comparison, Place, IsSampler ? "shadow-sampler" : "compare-op");
    if (!Made)
      continue;
    Made->Message = messageFor(Run, Place, *Made);
    if (!tellsConvention(Run, Place, *Made))
      Made->Direction = Polarity::Unknown;
    Found.push_back({Place.Value, std::move(*Made)});
  }
  addWithPresets(Run, std::move(Found));
  findStrayComparisons(Run, Plan);
}

} // namespace revz
