#include "lib/source/Words.h"
#include "lib/values/Sampler.h"
#include "rules/values/ValueRules.h"

#include <cmath>

namespace revz {

/// z / w, if it is the same for every vertex.
static std::optional<double> fixedDepth(const Flow &Values, const Sink &Position) {
  std::optional<double> Depth;
  for (uint64_t Seed = 1; Seed <= 3; ++Seed) {
    Sampler Point(Values, Seed);
    const double Sampled = Point(Position.Values[2]) / Point(Position.Values[3]);
    if (Depth && !(std::abs(*Depth - Sampled) < 1e-9))
      return std::nullopt;
    Depth = Sampled;
  }
  return Depth;
}

/// Geometry that is projected, or named a sky, and then pinned to one end of the range belongs at the far
/// one.
static Polarity polarityOf(const Flow &Values, const Change &Found) {
  const Sink &Position = *Found.Planned.Why.At;
  const std::optional<double> Depth = fixedDepth(Values, Position);
  const bool IsProjected = Values.dependsOn(Position.Values[0], [&](TermId Id) {
    return Values.sourceOf(Id).IsClip;
  }) && !Values.constant(Position.Values[3]);
  const std::string_view Path = Found.At.path();
  const bool IsSky = mentions(Path.substr(Path.rfind('/') + 1), {"sky"}) && !mentions(Path, {"lut"});
  if (Depth && *Depth >= 0.99 && (IsProjected || IsSky))
    return Polarity::Forward;
  return Depth && std::abs(*Depth) <= 0.01 && IsProjected ? Polarity::Reversed : Polarity::Unknown;
}

void findClipPositions(Analysis &Run) {
  const SolvedValues &Solved = Run.shared<SolvedValues>();
  for (const Change *Found : Solved.changesFor(Use::Position)) {
    const Polarity Direction = polarityOf(Solved.Values, *Found);
    Site Position = Solved.site(
        *Found, "clip-position", Direction,
        Direction == Polarity::Forward
            ? "this pins z to w, the far plane of forward depth; under reverse-Z that is the near plane"
            : "this clip z does not come from a projection, so it does not follow one into reverse-Z");
    Position.DepthSpace = Run.Linked.spaceOf(Found->At);
    Run.Sites.push_back(std::move(Position));
  }
}

} // namespace revz
