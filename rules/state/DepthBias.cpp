// depth-bias, as the rasterizer applies it.
#include "lib/links/Access.h"
#include "rules/state/Mirroring.h"
#include "rules/state/Settings.h"
#include "rules/state/StateRules.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

/// Direct3D 9 takes a float's bits as an integer: `*(DWORD *)&bias` or `F2DW(bias)`.
static void addBitSinks(Analysis &Run, std::vector<ApiValue> &Sinks) {
  for (ApiValue Sink : sinksOf(Run, {"bias_bits", "slope_bits"})) {
    const Node Float = objectOf(Sink.Value);
    if (Float.is(Op::Call) && Float.argumentCount() == 1)
      Sink.Value = Float.argument(0);
    else if (Float.parent().is(Op::Unary, "&"))
      Sink.Value = Float.parent();
    else if (Run.Code.constantOf(Float) != 0)
      Sink.Value = {};
    if (Sink.Value)
      Sinks.push_back(Sink);
    else
      Run.Sites.push_back({.Rule = "depth-bias",
                           .Where = Float.span(),
                           .DepthSpace = Run.Linked.spaceOf(Float),
                           .Message = "this depth bias pushes the other way under reverse-Z",
                           .Advice = "Negate the float whose bits these are."});
  }
}

/// A shadow caster is pushed away from the light, and a decal pulled toward the camera. Others go either way.
static Polarity polarityOf(const Program &Code, Node Value, Space DepthSpace) {
  const double Bias = Code.constantOf(Value).value_or(0);
  if (Bias != 0 && DepthSpace == Space::Shadow)
    return Bias > 0 ? Polarity::Forward : Polarity::Reversed;
  if (Bias != 0 && DepthSpace == Space::Scene &&
      isDescribedAs(Value, {"decal", "decals", "overlay", "highlight"}))
    return Bias < 0 ? Polarity::Forward : Polarity::Reversed;
  return Polarity::Unknown;
}

static bool hasFloatDepth(const Program &Code) {
  static constexpr std::array Formats{"GL_DEPTH_COMPONENT32F",
                                      "GL_DEPTH32F_STENCIL8",
                                      "VK_FORMAT_D32_SFLOAT",
                                      "eD32Sfloat",
                                      "VK_FORMAT_D32_SFLOAT_S8_UINT",
                                      "DXGI_FORMAT_D32_FLOAT",
                                      "DXGI_FORMAT_D32_FLOAT_S8X24_UINT"};
  return llvm::any_of(Formats, [&](const char *Format) { return Code.occurs(Format); });
}

/// The slope that is set together with a constant: in the same call or list, or in the nearest statement.
static Node slopeBeside(const std::vector<Node> &Slopes, Node Constant) {
  const auto Distance = [&](Node Slope) { return std::abs(int64_t{Slope.id()} - Constant.id()); };
  const auto Nearest = std::ranges::min_element(Slopes, {}, Distance);
  const bool IsBeside =
      Nearest != Slopes.end() && statementOf(*Nearest).parent() == statementOf(Constant).parent();
  return IsBeside ? *Nearest : Node();
}

static void addNotes(Analysis &Run) {
  auto &State = Run.shared<Settings>();
  // A slope that is not set beside the constant is known to be 0 only if all are.
  const bool HasNoSlopes = llvm::all_of(
      sinksOf(Run, {"slope"}), [&](const ApiValue &Sink) { return Run.Code.constantOf(Sink.Value) == 0; });
  const std::optional<double> Unset = HasNoSlopes ? std::optional(0.0) : std::nullopt;
  for (const auto &[Object, Constants] : State.all("bias"))
    for (const Node Value : Constants) {
      const Node Beside = slopeBeside(State.of(Object, "slope"), Value);
      const double Constant = isLiteral(Value) ? Run.Code.constantOf(Value).value_or(0) : 0;
      const std::optional<double> Slope = Beside ? Run.Code.constantOf(Beside) : Unset;
      Site Note{.Rule = "depth-bias",
                .Where = Value.span(),
                .Direction = Polarity::Neither,
                .Level = Severity::Note,
                .AffectsPicture = false};
      if (Constant * Slope.value_or(0) < 0) {
        Note.Message = "the slope and the constant of this bias pull opposite ways, so at some viewing angle "
                       "they cancel";
        Note.Advice = "Give both one sign.";
      } else if (Constant != 0 && Slope == 0 && hasFloatDepth(Run.Code)) {
        Note.Message = "in a float depth buffer the unit of a constant bias shrinks with depth, and this one "
                       "has no slope";
        Note.Advice = "Check it on distant surfaces, and add a slope or retune it.";
      } else {
        continue;
      }
      Note.DepthSpace = Run.Linked.spaceOf(Value);
      Run.Sites.push_back(std::move(Note));
    }
}

void findDepthBiases(Analysis &Run) {
  std::vector<ApiValue> Sinks = sinksOf(Run, {"bias", "slope", "clamp"});
  addBitSinks(Run, Sinks);
  const MirrorPlan Plan(Run, Quantity::Bias, std::move(Sinks));
  for (const Cut &Place : Plan.cuts())
    if (std::optional<Site> Found = siteFor(Run, Plan, Quantity::Bias, Place, "depth-bias")) {
      Found->Direction = polarityOf(Run.Code, Place.Value, Found->DepthSpace);
      Found->Level = Severity::Warning;
      Found->Message = "this depth bias pushes the other way under reverse-Z";
      Run.Sites.push_back(std::move(*Found));
    }
  addNotes(Run);
}

} // namespace revz
