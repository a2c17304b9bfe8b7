#include "rules/state/Strays.h"

#include "lib/flow/Search.h"
#include "lib/links/Access.h"
#include "lib/source/Words.h"
#include "rules/state/Comparison.h"
#include "rules/state/Mirroring.h"
#include "rules/state/Translation.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

/// The names under which a value is stored or passed, joined: `func setDepthTest`.
static std::string destinationOf(const Program &Code, Node Value) {
  while (Value.parent().is(Op::Cast) || Value.parent().is(Op::Select) || Value.parent().is(Op::Binary, "|"))
    Value = Value.parent();
  std::string Names;
  for (const Node Declaration : Code.destinationsOf(Value))
    Names.append(Declaration.text()).append(" ");
  const Node Parent = Value.parent();
  if (mentions(Names, {"stencil", "alpha"}))
    return Names;
  if (!Parent.is(Op::Assign))
    return Names.append(Parent.is(Op::Return) ? functionAround(Parent).text() : Parent.text());
  // In `depthStencil.depthFunc` the field decides, and in `stencil.func` its object.
  Names.append(Parent[0].text());
  return mentions(Names, {"depth"}) ? Names : Names.append(" ").append(Parent[0][0].text());
}

static bool speaksOfDepth(std::string_view Names) {
  return mentions(Names, {"depth", "ztest", "zfunc", "zcomp"}) || hasWord(Names, {"z"});
}

static bool isOnlyLookedAt(Node Constant) {
  while (Constant.parent().is(Op::Cast))
    Constant = Constant.parent();
  const Node Parent = Constant.parent();
  return Parent.is(Op::Case) || Parent.is(Op::Enumerator) || Parent.is(Op::Index) || Parent.is(Op::Unary) ||
         (Parent.is(Op::Binary) && Parent.text() != "|") ||
         (Parent.is(Op::Assign) && Parent[0] == Constant) || Parent.is(Op::Member) ||
         (Parent.is(Op::Call) && (Parent[0] == Constant || mentions(Parent.text(), {"assert"})));
}

static bool isDirectedComparison(std::string_view Text) {
  return mentions(Text, {"less", "greater", "lequal", "gequal"}) && comparisonIn(Text).isDirected();
}

static bool clearsDepth(std::string_view Text) {
  return mentions(Text, {"clear"}) && mentions(Text, {"depth"}) &&
         !hasWord(Text, {"flag", "flags", "bit", "enable", "mask"});
}

static const Search ComparisonNames("comparison names", byText<isDirectedComparison>);
static const Search ClearNames("clear names", byText<clearsDepth>);

static std::vector<Node> foundOnHost(const Program &Code, const Search &Wanted) {
  std::vector<Node> Found;
  for (const Unit &Each : Code.units())
    if (!Each.isShader())
      llvm::append_range(Found, Wanted.in(Each));
  return Found;
}

static void addForReview(Analysis &Run, Site Found, Node Value, const std::string &NewText) {
  Found.Where = Value.span();
  Found.DepthSpace = Run.Linked.spaceOf(Value);
  Found.Level = Severity::Warning;
  Found.Advice = "If so, use `" + NewText + "`.";
  if (!Value.has(FromMacro)) {
    Found.Edits = {{Value.token(), {NewText}}};
    Found.Confidence = Fix::Review;
  }
  Run.Sites.push_back(std::move(Found));
}

static std::string oppositeName(const Program &Code, Node Constant) {
  const Node Opposite = oppositeOf(Code.declarationOf(Constant));
  return Opposite ? std::string(Opposite.text()) : mirrorSpelling(Constant.text());
}

static void findPredicates(Analysis &Run, const MirrorPlan &Plan) {
  for (const Node Constant : Plan.comparedConstants())
    if (!isAmongBothDirections(Constant))
      addForReview(Run,
                   {.Rule = "compare-op",
                    .Message = "a depth test is compared with `" + std::string(Constant.text()) +
                               "`, which may stand for its meaning under forward depth"},
                   Constant, oppositeName(Run.Code, Constant));
}

void findStrayComparisons(Analysis &Run, const MirrorPlan &Plan) {
  const Program &Code = Run.Code;
  findPredicates(Run, Plan);
  for (const Node Constant : foundOnHost(Code, ComparisonNames)) {
    if (!Constant.is(Op::Name) || Plan.accountsFor(Constant) || isOnlyLookedAt(Constant))
      continue;
    const Node Declaration = Code.declarationOf(Constant), Opposite = oppositeOf(Declaration);
    if ((Declaration && !Declaration.is(Op::Enumerator)) || translationAt(Code, Constant) ||
        isInMenu(Constant))
      continue;
    const std::string Destination = destinationOf(Code, Constant);
    const bool IsDepth = speaksOfDepth(Destination), IsOther = mentions(Destination, {"stencil", "alpha"});
    const bool IsOfApi = !Opposite && Run.shared<ProjectApis>().mirrorOf(Constant);
    // A preset's index is renamed with the preset.
    const bool IsPreset = Declaration && !Opposite;
    if (IsPreset || (IsOther && (!IsDepth || hasWord(Destination, {"front", "back"}))) ||
        (!IsOfApi && !IsDepth))
      continue;
    const bool IsLess = comparisonIn(Constant.text()).Order == Ordering::Less;
    addForReview(Run,
                 {.Rule = "compare-op",
                  .Direction = !IsDepth || IsOther ? Polarity::Unknown
                               : IsLess            ? Polarity::Forward
                                                   : Polarity::Reversed,
                  .Message = "`" + std::string(Constant.text()) +
                             "` reaches no API that revz knows, but may be a depth test"},
                 Constant, oppositeName(Code, Constant));
  }
}

/// What is stored in, or passed to, the thing that Named names.
static std::vector<Node> valuesGivenTo(const Program &Code, Node Named) {
  if (Named.is(Op::Call))
    return Code.calleesOf(Named).empty() || Named.size() == 2 ? argumentsOf(Named) : std::vector<Node>();
  if (Named.is(Op::Param))
    return Code.valuesOf(Named);
  return {Named.is(Op::Var) || Named.is(Op::Designator) ? Named.initializer() : assignedTo(Named)};
}

void findStrayClears(Analysis &Run, const MirrorPlan &Plan) {
  std::unordered_set<Node> Seen;
  for (const Node Named : foundOnHost(Run.Code, ClearNames))
    for (const Node Value : valuesGivenTo(Run.Code, Named))
      if (Value.number() == 1 && Value.text().find('.') != std::string_view::npos &&
          !Plan.accountsFor(Value) && Seen.insert(Value).second)
        addForReview(Run,
                     {.Rule = "clear-depth",
                      .Direction = Polarity::Forward,
                      .Message = "this 1 reaches no API that revz knows, but by its name it clears depth"},
                     Value, numberLike(Value.text(), 0));
}

} // namespace revz
