#include "lib/source/Words.h"
#include "lib/values/Carriers.h"
#include "lib/values/Names.h"
#include "lib/values/Sampler.h"
#include "rules/values/ValueRules.h"

#include <cmath>
#include <llvm/ADT/STLExtras.h>
#include <set>

namespace revz {

/// A formula in a near and a far plane that rises with everything else encodes forward depth.
static Polarity polarityOfEncoding(const Flow &Values, TermId Encoded) {
  std::vector<std::pair<TermId, double>> Planes;
  TermId Distance = 0;
  const auto Collect = [&](const auto &Self, TermId Id) -> void {
    const std::string_view Name = Values[Id].Origin.text();
    if (Values[Id].isArithmetic())
      for (const TermId Operand : Values.operands(Id))
        Self(Self, Operand);
    else if (namesNearPlane(Name) || namesFarPlane(Name))
      Planes.emplace_back(Values.strip(Id), namesNearPlane(Name) ? SampleNear : SampleFar);
    else if (Values[Id].Kind != TermKind::Constant)
      Distance = Values.strip(Id);
  };
  Collect(Collect, Encoded);
  const auto At = [&](double Number) {
    Sampler Point(Values, 1);
    for (const auto &[Id, Plane] : Planes)
      Point.pin(Id, Plane);
    Point.pin(Distance, Number);
    return Point(Encoded);
  };
  for (const double Sign : {1.0, -1.0})
    if (const double Near = At(Sign * SampleNear), Far = At(Sign * SampleFar);
        Distance && std::abs(std::abs(Far - Near) - 1) < 0.01 && std::abs(Near + Far - 1) < 0.01)
      return forwardIf(Far > Near);
  return Polarity::Unknown;
}

/// Whether the written depth is greater than the rasterized one under forward depth, if that is the same at
/// every sample point. It is if a projected point is moved away from the eye, starting from an input.
static std::optional<bool> pushesAway(const Flow &Values, TermId Written) {
  const llvm::SmallVector<Carrier, 4> Parts = carriersOf(Values, Written);
  const Source &Matrix = Values.sourceOf(Parts.empty() ? 0 : Parts[0].Lane);
  const TermId Moved = Matrix.Operands.size() == 4 && Matrix.IsClip ? Values.strip(Matrix.Operands[2]) : 0;
  if ((Values[Moved].Kind != TermKind::Add && Values[Moved].Kind != TermKind::Sub) ||
      mentions(Matrix.Name, {"viewproj", "view_proj", "mvp"}))
    return std::nullopt;
  const TermId Start = Values.operand(Moved, 0);
  // Only a step along the point's own direction has a known sign.
  if (!Values.dependsOn(Values.operand(Moved, 1),
                        [&](TermId Id) { return Values.strip(Id) == Values.strip(Start); }))
    return std::nullopt;
  std::set<bool> Answers;
  for (uint64_t Seed = 1; Seed <= 8; ++Seed) {
    Sampler Point(Values, Seed);
    Answers.insert(std::abs(Point(Moved)) > std::abs(Point(Start)));
  }
  return Answers.size() == 1 ? std::optional(*Answers.begin()) : std::nullopt;
}

static void findConservativeDepth(Analysis &Run, const SolvedValues &Solved) {
  std::map<Span, std::optional<bool>> Directions;
  for (const Sink &Use : Solved.Values.Sinks)
    if (Use.Kind == SinkKind::Depth && Use.Origin.tag("semantic"))
      Directions[Use.Origin.tag("semantic").span()] = pushesAway(Solved.Values, Use.Values[0]);
    else if (Use.Kind == SinkKind::Depth)
      Directions[{std::string(Solved.Values.unitOf(Use.Values[0]).path())}] =
          pushesAway(Solved.Values, Use.Values[0]);

  std::set<Span> Seen;
  for (const Unit *Shader : Run.Units)
    for (const std::string_view Key : {"semantic", "depth_greater", "depth_less"})
      for (const Node Tag : Shader->isShader() ? Shader->named(Key) : std::vector<Node>()) {
        const bool IsSemantic = Key == "semantic";
        if (!Tag.is(Op::Tag) ||
            (IsSemantic && !mentions(Tag.detail(), {"sv_depthgreater", "sv_depthless"})) ||
            !Seen.insert(Tag.span()).second)
          continue;
        const bool IsGreater = mentions(IsSemantic ? Tag.detail() : Key, {"greater"});
        const std::optional<bool> Away =
            Directions[IsSemantic ? Tag.span() : Span{std::string(Shader->path())}];
        const char *Mirrored = IsSemantic  ? (IsGreater ? "SV_DepthLessEqual" : "SV_DepthGreaterEqual")
                               : IsGreater ? "depth_less"
                                           : "depth_greater";
        Run.Sites.push_back({.Rule = "depth-write",
                             .Where = Tag.token(),
                             .Direction = Away ? forwardIf(*Away == IsGreater) : Polarity::Unknown,
                             .DepthSpace = Run.Linked.spaceOf(Tag),
                             .Message = "this promises the direction in which the shader moves depth, and "
                                        "reverse-Z turns that direction round",
                             .Confidence = Fix::Exact,
                             .Edits = {{Tag.token(), {Mirrored}}}});
      }
}

void findDepthWrites(Analysis &Run) {
  const SolvedValues &Solved = Run.shared<SolvedValues>();
  for (const Change *Found : Solved.changesFor(Use::DepthWrite)) {
    const bool IsFormula = Found->Planned.Core == Step::Rewrite;
    Site Write = Solved.site(*Found, "depth-write",
                             IsFormula ? polarityOfEncoding(Solved.Values, Found->Term) : Polarity::Unknown,
                             "this value is written as the fragment's depth; under reverse-Z the near plane "
                             "is at 1 and the far plane at 0");
    Write.DepthSpace = Run.Linked.spaceOf(Found->At);
    Run.Sites.push_back(std::move(Write));
  }
  findConservativeDepth(Run, Solved);
}

} // namespace revz
