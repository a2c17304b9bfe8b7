#include "lib/source/Words.h"
#include "lib/values/Carriers.h"
#include "lib/values/Doubts.h"
#include "lib/values/Sampler.h"
#include "rules/values/ValueRules.h"

#include <cmath>
#include <llvm/ADT/STLExtras.h>

namespace revz {

static bool isStoredDepth(const Flow &Values, TermId Id) {
  return llvm::any_of(carriersOf(Values, Id),
                      [&](const Carrier &Each) { return Values.sourceOf(Each.Lane).DepthLanes != 0; });
}

/// The constants that the same value is compared with in the same function.
static std::vector<double> boundsOf(const SolvedValues &Solved, TermId Test, TermId Deep) {
  const Flow &Values = Solved.Values;
  std::vector<double> Bounds;
  for (auto At = Solved.Plan.Actions.lower_bound(Test > 400 ? Test - 400 : 0);
       At != Solved.Plan.Actions.end() && At->first < Test + 400; ++At)
    if (At->second.Core == Step::FlipComparison && Values.strip(At->second.Why.Peer) == Values.strip(Deep))
      for (const TermId Operand : Values.operands(At->first))
        if (const std::optional<double> Bound = Values.constant(Operand))
          Bounds.push_back(*Bound);
  return Bounds;
}

/// A test against one end of the range asks for the sky. One against both is a range check.
static Polarity polarityAgainstConstant(const SolvedValues &Solved, TermId Test, TermId Deep) {
  const bool IsShadow = Solved.Values.Sources[Solved.Plan.Shapes[Deep].From].DepthSpace == Space::Shadow;
  const std::vector<double> Bounds = boundsOf(Solved, Test, Deep);
  if ((!IsShadow && !isStoredDepth(Solved.Values, Deep)) || Bounds.empty())
    return Polarity::Unknown;
  if (llvm::all_of(Bounds, [](double Bound) { return Bound >= 0.9 && Bound <= 1; }))
    return Polarity::Forward;
  return llvm::all_of(Bounds, [](double Bound) { return Bound >= 0 && Bound <= 0.1; }) ? Polarity::Reversed
                                                                                       : Polarity::Unknown;
}

/// Positive if the outputs are brighter when the test holds.
static double brightening(const Flow &Values, TermId Test) {
  double Gain = 0;
  const auto Begin = llvm::partition_point(
      Values.Sinks, [&](const Sink &Use) { return Use.EntryId < Values[Test].EntryId; });
  for (uint64_t Seed = 1; Seed <= 6 && Gain == 0; ++Seed) {
    Sampler Holds(Values, Seed), Fails(Values, Seed);
    Holds.pin(Test, 1);
    Fails.pin(Test, 0);
    for (auto Use = Begin; Use != Values.Sinks.end() && Use->EntryId == Values[Test].EntryId; ++Use)
      if (Use->Kind == SinkKind::Colour || Use->Kind == SinkKind::Memory)
        Gain += Holds(Use->Values[0]) - Fails(Use->Values[0]);
  }
  return std::isnan(Gain) ? 0 : Gain;
}

static Polarity polarityOf(const SolvedValues &Solved, TermId Test) {
  const Flow &Values = Solved.Values;
  if (Values[Test].Kind != TermKind::Compare)
    return Polarity::Unknown;
  const TermId A = Values.operand(Test, 0), B = Values.operand(Test, 1);
  const auto IsFetched = [&](TermId Id) {
    return llvm::any_of(carriersOf(Values, Id), [&](const Carrier &Each) {
      return Values.sourceOf(Each.Lane).Kind == SourceKind::Fetch;
    });
  };
  const bool FirstIsLess = Values[Test].Name[0] == '<',
             IsOrdered = FirstIsLess || Values[Test].Name[0] == '>';

  // `if (a < b) b = a;` keeps the smaller one.
  const Node Branch = statementOf(Values[Test].Origin).parent();
  const std::string Names = namesAround(Values[Test].Origin) + " " + std::string(Values[A].Origin.text()) +
                            " " + std::string(Values[B].Origin.text());
  const bool SeeksNear = mentions(Names, {"closest", "nearest"}),
             SeeksFar = mentions(Names, {"farthest", "furthest"});
  std::optional<bool> KeepsSmaller;
  if (Branch.is(Op::If) && IsOrdered)
    Branch[1].walk([&](Node Part) {
      for (const size_t Side : {0, 1})
        if (Part.is(Op::Assign, "=") && Part[0].is(Op::Name, Values[Test].Origin[Side].text()))
          KeepsSmaller = FirstIsLess == (Side == 1);
    });
  if (KeepsSmaller)
    return SeeksNear == SeeksFar ? Polarity::Unknown : forwardIf(*KeepsSmaller == SeeksNear);

  if (Values.constant(A) || Values.constant(B))
    return polarityAgainstConstant(Solved, Test, Values.constant(A) ? B : A);
  // A receiver is lit when it is nearer than the occluder.
  const TermId Stored = IsFetched(A) ? A : B;
  if (IsOrdered && IsFetched(A) != IsFetched(B) &&
      Values.Sources[Solved.Plan.Shapes[Stored].From].DepthSpace == Space::Shadow)
    if (const double Gain = brightening(Values, Test); Gain != 0)
      return forwardIf((Gain > 0) == (FirstIsLess == (Stored == B)));
  return Polarity::Unknown;
}

void findRawDepthCompares(Analysis &Run) {
  const SolvedValues &Solved = Run.shared<SolvedValues>();
  for (const Change *Found : Solved.changesFor(Use::Comparison)) {
    const TermId Test = Found->Planned.Why.Consumer;
    Run.Sites.push_back(Solved.site(
        *Found, "raw-depth-compare", polarityOf(Solved, Test),
        Found->Term == Test
            ? "raw depth is compared here; under reverse-Z nearer is greater and the far plane is 0"
            : "this value is compared with raw depth, which reverse-Z turns into 1 - d"));
  }
  for (const Change *Found : Solved.changesFor(Use::ShadowReference))
    Run.Sites.push_back(Solved.site(
        *Found,
        squeezesOwnRange(Solved.Values, Found->Term, Found->Planned) ? "clip-range" : "raw-depth-compare",
        Polarity::Unknown,
        "a comparison sampler tests this value against a shadow map, which reverse-Z turns into 1 - d"));
}

} // namespace revz
