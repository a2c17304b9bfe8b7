// The depth ranges and bounds of clip-range: [a, b] becomes [1 - b, 1 - a].
#include "lib/flow/Origins.h"
#include "lib/links/Access.h"
#include "lib/source/Words.h"
#include "rules/state/Mirroring.h"
#include "rules/state/Settings.h"
#include "rules/state/StateRules.h"

#include <cmath>
#include <llvm/ADT/STLExtras.h>
#include <set>

namespace revz {
namespace {

struct Ends {
  Node Min, Max;
  auto operator<=>(const Ends &) const = default;
};

class RangeFinder {
public:
  explicit RangeFinder(Analysis &Run) : Run(Run), Code(Run.Code), Apis(Run.shared<ProjectApis>()) {}
  void run();

private:
  Node partnerOf(const ApiValue &Min, const std::vector<ApiValue> &Maxima) const;
  bool isAlways(Node End, double Plane);
  bool isOwnMirror(const Ends &Range);
  bool collectFromCallers(const Ends &Range, int Depth, std::vector<Ends> &Found);
  void addPair(const Ends &Range);
  Site siteAt(Node End) const;

  Analysis &Run;
  const Program &Code;
  ApiCalls &Apis;
  std::set<Ends> Done;
};

Node RangeFinder::partnerOf(const ApiValue &Min, const std::vector<ApiValue> &Maxima) const {
  Node Nearest;
  const auto Distance = [&](Node Max) { return std::abs(int64_t{Max.id()} - Min.Value.id()); };
  for (const ApiValue &Max : Maxima) {
    if (Max.Place == Min.Place)
      return Max.Value;
    if (Max.Shape == Min.Shape && statementOf(Max.Value).parent() == statementOf(Min.Value).parent() &&
        holderOf(Code, Max.Value) == holderOf(Code, Min.Value) &&
        (!Nearest || Distance(Max.Value) < Distance(Nearest)))
      Nearest = Max.Value;
  }
  return Nearest;
}

/// Whether an end is always this plane, or else copied from a range that is mirrored where it is set.
bool RangeFinder::isAlways(Node End, double Plane) {
  return llvm::all_of(originsOf(Code, End), [&](const Origin &Source) {
    const std::string_view Name = Source.Value.is(Op::Name) ? Source.Value.text() : "";
    return Code.constantOf(Source.Value) == Plane ||
           Name.ends_with(Plane == 0 ? "_MIN_DEPTH" : "_MAX_DEPTH") ||
           llvm::any_of(Source.Path, [&](Node Step) { return Apis.roleHeldBy(Step).starts_with("range"); });
  });
}

bool RangeFinder::isOwnMirror(const Ends &Range) {
  // [x, 1 - x]
  const Node Inset = Range.Min.is(Op::Binary, "+") && Range.Min[0].number() == 0 ? Range.Min[1] : Range.Min;
  if (Inset.is(Op::Name) && Range.Max.is(Op::Binary, "-") && Range.Max[0].number() == 1 &&
      Range.Max[1].is(Op::Name, Inset.text()))
    return true;
  const std::optional<double> Min = Code.constantOf(Range.Min), Max = Code.constantOf(Range.Max);
  return Min && Max ? std::abs(*Min + *Max - 1) < 1e-9 : isAlways(Range.Min, 0) && isAlways(Range.Max, 1);
}

/// Where a function only passes its two parameters on, the ranges are those of its callers.
bool RangeFinder::collectFromCallers(const Ends &Range, int Depth, std::vector<Ends> &Found) {
  constexpr int MaxDepth = 4;
  const Node Min = Code.declarationOf(withoutCasts(Range.Min)),
             Max = Code.declarationOf(withoutCasts(Range.Max));
  if (!Min.is(Op::Param) || Min.parent() != Max.parent() || Depth == MaxDepth ||
      Code.usesOf(Min).size() != 1 || Code.usesOf(Max).size() != 1)
    return false;
  for (const Node Call : Code.callersOf(Min.parent())) {
    const Ends Passed{Code.argumentFor(Call, Min), Code.argumentFor(Call, Max)};
    if (isOwnMirror(Passed))
      continue;
    if ((Passed.Min.parent() == Call) != (Passed.Max.parent() == Call))
      return false;
    if (std::vector<Ends> Further; collectFromCallers(Passed, Depth + 1, Further))
      llvm::append_range(Found, Further);
    else
      Found.push_back(Passed);
  }
  return true;
}

Site RangeFinder::siteAt(Node End) const {
  return {.Rule = "clip-range",
          .Where = End.span(),
          .DepthSpace = Run.Linked.spaceOf(End),
          .Message = "this part of the depth range lies at the other end under reverse-Z",
          .Advice = "Turn the range [a, b] into [1 - b, 1 - a]."};
}

void RangeFinder::addPair(const Ends &Range) {
  if (!Done.insert(Range).second)
    return;
  Site Found = siteAt(Range.Min);
  const std::optional<Edit> NewMin = complementOf(Code, Range.Max, Range.Min),
                            NewMax = complementOf(Code, Range.Min, Range.Max);
  if (NewMin && NewMax) {
    Found.Edits = {takingFrom(*NewMin, Range.Max.span()), takingFrom(*NewMax, Range.Min.span())};
    Found.Confidence = Fix::Exact;
  }
  const std::optional<double> Min = Code.constantOf(Range.Min), Max = Code.constantOf(Range.Max);
  const bool IsBehind = isDescribedAs(Range.Min, {"sky", "skybox", "background"});
  if (Min && Max && IsBehind != isDescribedAs(Range.Min, {"weapon", "viewmodel", "gun", "hud", "overlay"}))
    Found.Direction = (*Min + *Max > 1) == IsBehind ? Polarity::Forward : Polarity::Reversed;
  Run.Sites.push_back(std::move(Found));
}

void RangeFinder::run() {
  const std::vector<ApiValue> Maxima = sinksOf(Run, {"range_max"});
  std::set<Node> Paired;
  for (const ApiValue &Min : sinksOf(Run, {"range_min"})) {
    const Ends Range{Min.Value, partnerOf(Min, Maxima)};
    const bool IsShared = !Paired.insert(Range.Max).second;
    const bool AreUnusedBounds =
        mentions(Min.Part->Field, {"bounds"}) && isAlways(Range.Min, 0) && isAlways(Range.Max, 0);
    std::vector<Ends> Passed;
    if (!Min.Obstacle.empty() || llvm::any_of(Maxima, [&](const ApiValue &Max) {
          return Max.Value == Range.Max && !Max.Obstacle.empty();
        })) {
      Run.Sites.push_back(siteAt(Range.Min));
    } else if (!Range.Max || IsShared) {
      if (!isAlways(Range.Min, 0))
        Run.Sites.push_back(siteAt(Range.Min));
    } else if (!AreUnusedBounds && !isOwnMirror(Range)) {
      for (const Ends &Each : collectFromCallers(Range, 0, Passed) ? Passed : std::vector{Range})
        addPair(Each);
    }
  }
  for (const ApiValue &Max : Maxima)
    if (!Paired.contains(Max.Value) && !isAlways(Max.Value, 1))
      Run.Sites.push_back(siteAt(Max.Value));
}

} // namespace

void findDepthRanges(Analysis &Run) { RangeFinder(Run).run(); }

} // namespace revz
