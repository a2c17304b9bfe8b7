#include "lib/flow/Planes.h"
#include "lib/flow/Search.h"
#include "lib/links/Access.h"
#include "lib/source/Words.h"
#include "rules/projection/Mirror.h"
#include "rules/values/Matrices.h"

#include <llvm/ADT/STLExtras.h>
#include <set>

namespace revz {

/// The call, and the uses in the same function of the variable that receives its matrix.
static std::vector<Node> usesOfResult(const Program &Code, Node Call) {
  const Node Parent = Call.parent();
  Node Holder = Parent.is(Op::Var) ? Parent : Code.declarationOf(Parent.is(Op::Assign) ? Parent[0] : Node());
  if (Parent.is(Op::Block))
    Holder = Code.declarationOf(objectOf(Call.argument(0)));
  std::vector<Node> Uses{Call};
  for (const Node Use : Code.usesOf(Holder))
    if (functionAround(Use) == functionAround(Call) && precedes(Call, Use))
      Uses.push_back(Use);
  return Uses;
}

/// `m[2][2] = ...` or `m._43 *= ...`.
static bool writesDepthRow(Node Use) {
  const Node Element = wholeAccess(Use);
  if (!Element.parent().is(Op::Assign) || Element.parent()[0] != Element)
    return false;
  if (Element.is(Op::Member) && isOneOf(Element.text(), {"_33", "_43", "_34"}))
    return true;
  const bool IsZ = Element.is(Op::Member, "z") || (Element.is(Op::Index) && Element[1].number() == 2);
  return IsZ && Element[0].is(Op::Index) && Element[0][1].number().value_or(0) >= 2;
}

/// Whether a matrix that may change clip z is applied to the result. Libraries for row vectors apply it on
/// the right.
static bool isCorrected(Node Use) {
  const Node Product = Use.parent();
  if (Product.is(Op::Binary, "*"))
    return Product[1] == Use ? Use.text() != Product[0].text() &&
                                   !findIn(Product[0],
                                           [](Node Part) {
                                             return mentions(Part.text(), {"world", "view", "model", "jitter",
                                                                           "tex", "bias", "shadow"});
                                           })
                             : mentions(Product[1].text(), {"scale"});
  const Node Before =
      Product.is(Op::Block) && Use.indexInParent() > 0 ? Product[Use.indexInParent() - 1] : Node();
  return Before.text().starts_with("glScale");
}

/// A projection for flat drawing, which seldom tests depth: it has a corner at 0, or no depth to speak of.
static bool isFlat(const Program &Code, const HelperCall &Helper) {
  if (Helper.IsPerspective || !Helper.Near)
    return !Helper.IsPerspective;
  const std::optional<double> Near = Code.constantOf(Helper.Near), Far = Code.constantOf(Helper.Far);
  const bool HasCornerAtZero = llvm::any_of(argumentsOf(Helper.Call), [&](Node Argument) {
    return precedes(Argument, Helper.Near) && Argument.number() == 0;
  });
  return HasCornerAtZero || (Near && Far && std::abs(*Near) <= 1 && std::abs(*Far) <= 1);
}

Polarity polarityOf(Analysis &Run, const HelperCall &Helper) {
  if (!Helper.Near)
    return Polarity::Unknown;
  const Polarity Written =
      Helper.Far ? orderOfPlanes(Run.Code, Helper.Near, Helper.Far).Direction : Polarity::Forward;
  if (Written != Polarity::Forward)
    return Written;
  if (isMirroredLater(Run, Helper.Call))
    return Polarity::Reversed;
  const std::vector<Node> Uses = usesOfResult(Run.Code, Helper.Call);
  const Node Factor = Helper.Call.parent().is(Op::Binary, "*") ? Helper.Call.parent()[0] : Node();
  const bool IsReworked = llvm::any_of(Uses, writesDepthRow) || Factor.is(Op::Call, "scale");
  return IsReworked || isFlat(Run.Code, Helper) ? Polarity::Unknown : Polarity::Forward;
}

static void review(Site &Found, std::string Advice) {
  Found.Confidence = Fix::Review;
  Found.Advice = std::move(Advice);
}

/// What could make a plain mirror wrong.
static void weighDoubts(Analysis &Run, const HelperCall &Helper, const HelperChange &Change, Site &Found) {
  const std::vector<Node> Uses = usesOfResult(Run.Code, Helper.Call);
  const ApiFamily Api = Run.Linked.apiOf(Helper.Call.unit());
  const bool ClipsToZero = Run.Linked.clipRangeOf(Helper.Call.unit()) == ClipRange::ZeroToOne;
  if (llvm::any_of(Uses, writesDepthRow))
    review(Found, "The matrix's depth row is changed afterwards: mirror that too.");
  else if (Change.MovesToZeroToOne && llvm::any_of(Uses, isCorrected))
    review(Found,
           "Another matrix is applied to this one. If it maps z from -1..1 to 0..1, it must stop doing so.");
  else if (Change.MovesToZeroToOne && Change.SwapsPlanes && ClipsToZero && Api != ApiFamily::Unknown)
    review(Found,
           "This helper gives clip z from -1 to 1 where 0 to 1 is drawn, so the fix also moves the plane "
           "that clips near things to where it was meant to be.");
  else if (Change.MakesFarInfinite && Found.DepthSpace == Space::Both)
    review(Found, "A shadow pass uses this projection too, and may need its far plane.");
}

static void adviseOnInfiniteFar(Analysis &Run, const HelperCall &Helper, Space DepthSpace) {
  Run.Sites.push_back(
      {.Rule = "projection",
       .Where = Helper.Far.span(),
       .Direction = Polarity::Neither,
       .DepthSpace = DepthSpace,
       .Level = Severity::Warning,
       .Message = "this far plane stays finite, since the helper is sized on a plane",
       .Advice = "For an infinite far plane, set the matrix's depth row to (0, 0, 0, near)."});
}

static void addProjection(Analysis &Run, const HelperCall &Helper) {
  const Node Call = Helper.Call;
  Site Found{.Rule = "projection",
             .Where = Call.span(),
             .Direction = polarityOf(Run, Helper),
             .DepthSpace = Run.Linked.spaceOf(Call),
             .Message = "this projection maps the near plane to the smaller depth",
             .Confidence = Fix::Exact};
  HelperChange Change{.SwapsPlanes = true,
                      .MovesToZeroToOne = rangeOf(Run, Helper) == ClipRange::MinusOneToOne};
  if (Found.Direction == Polarity::Reversed)
    Found.Message = "this projection maps the near plane to the larger depth";
  if (Found.Direction == Polarity::Reversed && Run.Mode == Command::Check) {
    const bool HasWrongRange = Change.MovesToZeroToOne && !Helper.ZeroToOneName.empty() &&
                               Run.Linked.apiOf(Call.unit()) != ApiFamily::Unknown &&
                               Run.Linked.clipRangeOf(Call.unit()) == ClipRange::ZeroToOne &&
                               llvm::none_of(usesOfResult(Run.Code, Call), isCorrected);
    if (HasWrongRange) {
      Site Range = Found;
      Range.Rule = "clip-range";
      Range.Direction = Polarity::Neither;
      Range.Message = "this projection gives clip z from 1 to -1, and all below 0 is clipped";
      writeChange(Run, Helper, {.MovesToZeroToOne = true}, Range);
      Run.Sites.push_back(std::move(Range));
    }
  }
  if (Run.Settings.InfiniteFar && Helper.IsPerspective && Helper.Far && Found.DepthSpace != Space::Shadow &&
      Found.Direction != Polarity::Reversed) {
    Change.MakesFarInfinite = Helper.Extents.empty();
    if (!Change.MakesFarInfinite)
      adviseOnInfiniteFar(Run, Helper, Found.DepthSpace);
  }
  weighDoubts(Run, Helper, Change, Found);
  writeChange(Run, Helper, Change, Found);
  Run.Sites.push_back(std::move(Found));
}

/// The z of `glm::project`'s result is raw depth.
static bool readsProjectedDepth(const Program &Code, Node Call) {
  return Call.text().starts_with("project") && llvm::any_of(usesOfResult(Code, Call), [](Node Use) {
           return Use.parent().is(Op::Member, "z") ||
                  (Use.parent().is(Op::Index) && Use.parent()[1].number() == 2);
         });
}

static void addProjectionUser(Analysis &Run, const HelperCall &Helper) {
  Site Found{.Rule = "unprojection",
             .Where = Helper.Call.token(),
             .DepthSpace = Run.Linked.spaceOf(Helper.Call),
             .Message = "`" + std::string(Helper.Call.text()) + "` takes the projection to be forward",
             .Confidence = Fix::Exact};
  const bool IsSymmetric = rangeOf(Run, Helper) == ClipRange::MinusOneToOne;
  if (IsSymmetric) {
    Found.Message = "`" + std::string(Helper.Call.text()) + "` takes clip z to run from -1 to 1";
    const bool IsOpenGl = Run.Linked.apiOf(Helper.Call.unit()) == ApiFamily::OpenGl;
    if (IsOpenGl && Helper.Call.text().starts_with("un"))
      Found.Direction = Polarity::Forward;
  }
  if (readsProjectedDepth(Run.Code, Helper.Call)) {
    Found.Confidence = IsSymmetric ? Fix::Review : Fix::None;
    Found.Advice = "The z of the result becomes 1 - z: mirror what reads it.";
  } else if (!IsSymmetric && Helper.Entry->text("review").empty()) {
    return;
  }
  writeChange(Run, Helper, {.MovesToZeroToOne = IsSymmetric}, Found);
  Run.Sites.push_back(std::move(Found));
}

static bool namesProjection(std::string_view Name) {
  return hasWord(Name, {"perspective", "ortho", "orthographic"}) &&
         !hasWord(Name, {"get", "is", "normal", "normalize"});
}

static const Search ProjectionNames("projection names", byText<namesProjection>);

/// A call that looks like a projection, of a library that no table describes.
static void listUnknownHelpers(Analysis &Run, const std::set<Node> &Known) {
  for (const Unit &Host : Run.Code.units()) {
    for (const Node Call : Host.isShader() ? std::vector<Node>() : ProjectionNames.in(Host)) {
      constexpr size_t FewestArguments = 4;
      if (!Call.is(Op::Call) || Call.argumentCount() < FewestArguments || Known.contains(Call) ||
          !Run.Code.calleesOf(Call).empty())
        continue;
      Run.Sites.push_back(
          {.Rule = "projection",
           .Where = Call.span(),
           .DepthSpace = Run.Linked.spaceOf(Call),
           .Message =
               "`" + std::string(Call.text()) + "` seems to build a projection, and its code is not in view",
           .Advice =
               "Make it map the near plane to 1 and the far plane to 0, or describe it in .revz.toml."});
    }
  }
}

void findProjectionHelpers(Analysis &Run) {
  std::set<Node> Known;
  for (const HelperCall &Helper : findHelperCalls(Run, "projection")) {
    addProjection(Run, Helper);
    Known.insert(Helper.Call);
  }
  if (Run.Mode == Command::Migrate)
    listUnknownHelpers(Run, Known);
  for (const HelperCall &Helper : findHelperCalls(Run, "projection-user"))
    addProjectionUser(Run, Helper);
}

} // namespace revz
