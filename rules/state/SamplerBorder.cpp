// The borders of shadow-sampler.
#include "lib/links/Access.h"
#include "lib/source/Words.h"
#include "rules/state/Mirroring.h"
#include "rules/state/Settings.h"
#include "rules/state/StateRules.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

static bool isDepthFormat(Node Name) {
  return Name.is(Op::Name) && Name.text().starts_with("GL_DEPTH") &&
         mentions(Name.text(), {"component", "stencil"});
}

/// Whether the last thing to bind a texture before Place is a helper that is given a depth format.
static bool followsDepthHelper(const Program &Code, Node Place) {
  const auto IsBind = [](Node Call) { return Call.is(Op::Call, "glBindTexture"); };
  const auto Binds = [&](Node Call) {
    return IsBind(Call) || (Call.is(Op::Call) && llvm::any_of(Code.calleesOf(Call), [&](Node Callee) {
                              return !!findIn(Callee, IsBind);
                            }));
  };
  const Node Statement = statementOf(Place);
  for (size_t At = Statement.indexInParent(); At-- > 0;)
    if (const Node Binder = findIn(Statement.parent()[At], Binds))
      return !!findIn(Binder, isDepthFormat);
  return false;
}

/// Whether the OpenGL texture that gets this parameter has a depth format.
static bool hasDepthFormat(const Program &Code, Node Parameter) {
  const Holder Texture = holderOf(Code, Parameter);
  const auto GivesDepth = [&](Node Name) { return isDepthFormat(Name) && holderOf(Code, Name) == Texture; };
  return findIn(Texture.Scope, GivesDepth) ||
         (Texture.Path.starts_with("GL_") && followsDepthHelper(Code, Parameter));
}

/// How sure it is that the sampler which gets this border reads depth, and reads its border.
static Fix evidenceFor(Analysis &Run, Node Border) {
  auto &State = Run.shared<Settings>();
  const Holder Sampler = holderOf(Run.Code, Border);
  if (State.readsBorder(Sampler) == Answer::No)
    return Fix::None;
  if (State.compares(Sampler) == Answer::Yes || hasDepthFormat(Run.Code, Border))
    return Fix::Exact;
  // A cube map has no border.
  if (State.readsBorder(Sampler) != Answer::Yes ||
      findIn(Sampler.Scope, [](Node Part) { return hasWord(Part.text(), {"cube"}); }))
    return Fix::None;
  const auto IsNamed = [&](Node Use) {
    return functionAround(Use) == Sampler.Scope && isDescribedAs(Use, {"shadow", "depth"});
  };
  return Run.Linked.spaceOf(Border) == Space::Shadow || llvm::any_of(Run.Code.usesOf(Sampler.Root), IsNamed)
             ? Fix::Review
             : Fix::None;
}

/// OpenGL's border is black until it is set.
static void findDefaultBorders(Analysis &Run) {
  auto &State = Run.shared<Settings>();
  for (const auto &[Texture, Modes] : State.all("address"))
    if (Modes[0].parent().text().starts_with("gl") && State.readsBorder(Texture) == Answer::Yes &&
        State.of(Texture, "border").empty() && hasDepthFormat(Run.Code, Modes[0]))
      Run.Sites.push_back(
          {.Rule = "shadow-sampler",
           .Where = Modes[0].span(),
           .DepthSpace = Run.Linked.spaceOf(Modes[0]),
           .Level = Severity::Warning,
           .Message =
               "this depth texture has the default border of 0, which is the far plane under reverse-Z",
           .Advice = "To keep the picture, set GL_TEXTURE_BORDER_COLOR to 1."});
}

/// Code that picks among white and black for one sampler translates what others ask for, for any texture.
static bool picksAmongColours(const std::vector<Node> &Borders) {
  const auto Has = [&](std::string_view Colour) {
    return llvm::any_of(Borders, [&](Node Value) { return mentions(Value.text(), {Colour}); });
  };
  return Has("white") && Has("black");
}

void findSamplerBorders(Analysis &Run) {
  // A wrapper's border serves every texture, so the evidence lies where the value enters an object.
  std::vector<ApiValue> Sinks;
  std::unordered_map<Node, Fix> Evidence;
  const std::vector<ApiValue> Borders = sinksOf(Run, {"border"});
  for (const auto &[Sampler, Values] : Run.shared<Settings>().all("border"))
    for (const Node Value : Values)
      if (const Fix Sure = evidenceFor(Run, Value); Sure != Fix::None) {
        const auto Own = std::ranges::find(Borders, Value, &ApiValue::Value);
        Sinks.push_back(Own == Borders.end() ? Borders[0] : *Own);
        Sinks.back().Value = Value;
        Sinks.back().Obstacle = {};
        Evidence[Value] = picksAmongColours(Values) ? Fix::Review : Sure;
      }
  const MirrorPlan Plan(Run, Quantity::Border, std::move(Sinks));
  for (const Cut &Place : Plan.cuts())
    if (std::optional<Site> Found = siteFor(Run, Plan, Quantity::Border, Place, "shadow-sampler")) {
      Found->Confidence = std::min(Found->Confidence, Evidence[Place.Sink->Value]);
      Found->Level = Severity::Warning;
      Found->Message = "this border of a depth texture means the opposite plane under reverse-Z";
      const bool Compares =
          Run.shared<Settings>().compares(holderOf(Run.Code, Place.Sink->Value)) == Answer::Yes;
      Found->DepthSpace = Compares ? Space::Shadow : Run.Linked.spaceOf(Place.Sink->Value);
      Run.Sites.push_back(std::move(*Found));
    }
  findDefaultBorders(Run);
}

} // namespace revz
