#include "lib/flow/Search.h"
#include "lib/source/Words.h"
#include "lib/values/Phrase.h"
#include "lib/values/Types.h"
#include "rules/values/ValueRules.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>
#include <set>

namespace revz {

namespace {
/// `w + other` or `w - other`, for two parts of a matrix that are Distance rows apart, or its negative.
struct RowSum {
  Node Sum;
  int Distance;
  bool IsNegated; ///< `-w - other` or `-w + other`.

  Node w() const { return IsNegated ? Sum[0][0] : Sum[0]; }
  bool adds() const { return (Sum.text() == "+") != IsNegated; }
};
} // namespace

/// How far apart two parts of one matrix are, if their names differ in a single index or lane.
static std::optional<int> distanceBetween(Node A, Node B) {
  if (A.op() != B.op() || A.size() != B.size() || A.is(Op::Binary))
    return std::nullopt;
  std::optional<int> Distance = 0;
  if (A.is(Op::Number)) {
    Distance = static_cast<int>(A.number().value_or(0) - B.number().value_or(0));
  } else if (A.text() != B.text()) {
    const auto [InA, InB] = std::ranges::mismatch(A.text(), B.text());
    if (A.text().size() != B.text().size() || !std::equal(InA + 1, A.text().end(), InB + 1))
      return std::nullopt;
    Distance = llvm::isDigit(*InA) ? *InA - *InB : laneOf(*InA) - laneOf(*InB);
  }
  for (size_t Index = 0; Index < A.size(); ++Index) {
    const std::optional<int> Inner = distanceBetween(A[Index], B[Index]);
    if (!Inner || (*Inner && *Distance))
      return std::nullopt;
    *Distance += *Inner;
  }
  return Distance;
}

static void addPlaneSite(Analysis &Run, Node At, std::vector<Edit> Edits) {
  const bool IsWritten = !At.has(Inexact);
  Run.Sites.push_back(
      {.Rule = "unprojection",
       .Where = At.span(),
       .DepthSpace = Run.Linked.spaceOf(At),
       .Message =
           "this is the near or far plane of forward clip space; under reverse-Z they are z = w and z = 0",
       .Advice = IsWritten ? "" : "Write the near plane as w - z and the far plane as z.",
       .Confidence = IsWritten ? Fix::Exact : Fix::None,
       .Edits = IsWritten ? std::move(Edits) : std::vector<Edit>()});
}

static std::optional<RowSum> rowSumAt(Node Part) {
  if (!Part.is(Op::Binary, "+") && !Part.is(Op::Binary, "-"))
    return std::nullopt;
  RowSum Found{Part, 0, Part[0].is(Op::Unary, "-")};
  Found.Distance = Part[1].is(Op::Number) ? 0 : distanceBetween(Found.w(), Part[1]).value_or(0);
  return Found.Distance > 0 ? std::optional(Found) : std::nullopt;
}

/// The edit for `w + z`, the near plane of -1..1. Under 0..1 that lies behind the near one, and is kept
/// there.
static Edit mirroredNear(const RowSum &Near, bool IsHalved) {
  const char Operator = Near.IsNegated ? '+' : '-';
  if (IsHalved)
    return {Near.Sum.token(), {std::string(1, Operator)}};
  const Phrase Twice =
      Phrase::binary(NumberStyle(Near.Sum)(Near.IsNegated ? -2 : 2), '*', Phrase::of(Near.w()));
  return replaceExpression(Near.Sum, Phrase::binary(Twice, Operator, Phrase::of(Near.Sum[1])));
}

/// The near plane of 0..1 is z by itself, and is known by the z of the far one.
static void findLoneZ(Analysis &Run, Node Function, const RowSum &Far) {
  const Node Z = Far.Sum[1];
  const std::string Written(Run.Files.text(Far.Sum.span()));
  const Phrase W = Phrase::text(std::string(Run.Files.text(Far.w().span())));
  Function.walk([&](Node Part) {
    const Node Parent = Part.parent();
    const bool IsTarget =
        Parent[0] == Part && (Parent.is(Op::Assign) || Parent.is(Op::Index) || Parent.is(Op::Member));
    if (Part.op() != Z.op() || Part.text() != Z.text() || distanceBetween(Part, Z) != 0 || IsTarget ||
        rowSumAt(Parent))
      return;
    const Phrase Same =
        Far.IsNegated ? Phrase::binary(W, '-', Phrase::of(Part)) : Phrase::text(Written, Precedence::Sum);
    addPlaneSite(Run, Part,
                 {Parent.is(Op::Unary, "-")
                      ? replaceExpression(Parent, Phrase::binary(Phrase::of(Part), '-', W))
                      : replaceExpression(Part, Same)});
  });
}

/// Planes taken from the rows of a projection: w + x, w - x, w + y, w - y, w - z, and z or w + z.
static void findRowPlanes(Analysis &Run, Node Function) {
  std::vector<RowSum> Sums;
  std::set<std::pair<int, bool>> Kinds;
  Function.walk([&](Node Part) {
    if (const std::optional<RowSum> Found = rowSumAt(Part)) {
      Sums.push_back(*Found);
      Kinds.emplace(Found->Distance, Found->adds());
    }
  });
  const int Step = Kinds.contains({12, false}) ? 4 : 1;
  for (const int Side : {2 * Step, 3 * Step})
    if (!Kinds.contains({Side, true}) || !Kinds.contains({Side, false}))
      return;

  const bool IsHalved = Run.Linked.clipRangeOf(Function.unit()) == ClipRange::MinusOneToOne;
  for (const RowSum &Each : Sums) {
    if (Each.Distance != Step)
      continue;
    if (Each.adds()) {
      addPlaneSite(Run, Each.Sum, {mirroredNear(Each, IsHalved)});
      continue;
    }
    const Phrase Z = Phrase::of(Each.Sum[1]);
    addPlaneSite(Run, Each.Sum, {replaceExpression(Each.Sum, Each.IsNegated ? Z.negated() : Z)});
    findLoneZ(Run, Function, Each);
  }
}

/// Planes given in clip space: (1, 0, 0, 1) and its like, and beside them (0, 0, a, b).
static void findClipPlanes(Analysis &Run, Node Function) {
  std::set<std::vector<double>> Sides;
  std::vector<std::pair<Node, std::vector<double>>> Ends;
  Function.walk([&](Node Part) {
    if (!(Part.is(Op::Call) && Part.size() == 5) && !(Part.is(Op::List) && Part.size() == 4))
      return;
    // Following a value is dear, so a list is given up at the first sign that it is no plane.
    const auto Elements = llvm::seq(Part.size() - 4, Part.size());
    if (llvm::any_of(Elements, [&](size_t Index) { return Part[Index].is(Op::Name); }) ||
        llvm::none_of(Elements, [&](size_t Index) { return Part[Index].is(Op::Number); }))
      return;
    std::vector<double> Plane;
    for (const size_t Index : Elements) {
      const std::optional<double> Number = Run.Code.constantOf(Part[Index]);
      if (!Number)
        return;
      Plane.push_back(*Number);
    }
    if (Plane[2] == 0 && Plane[3] == 1 && std::abs(Plane[0]) + std::abs(Plane[1]) == 1)
      Sides.insert(Plane);
    if (Plane[0] == 0 && Plane[1] == 0 && std::abs(Plane[2]) == 1)
      Ends.emplace_back(Part, Plane);
  });
  const double Scale = Run.Linked.clipRangeOf(Function.unit()) == ClipRange::MinusOneToOne ? 0.5 : 1;
  for (const auto &[Written, Plane] : Sides.size() == 4 ? Ends : decltype(Ends)()) {
    const Node Z = Written[Written.size() - 2], W = Written[Written.size() - 1];
    const NumberStyle Number(Written);
    addPlaneSite(Run, Z,
                 {replaceExpression(Z, Number(-Plane[2])),
                  replaceExpression(W, Number((Plane[2] + Plane[3]) * Scale))});
  }
}

static const Search PlaneFunctions("plane functions", [](const Unit &Code) {
  std::set<Node> Functions;
  for (const Node Named :
       nodesWithText(Code, [](std::string_view Text) { return mentions(Text, {"frustum", "plane"}); }))
    Functions.insert(Named.is(Op::Function) ? Named : Named.enclosing(Op::Function));
  Functions.erase(Node());
  return std::vector(Functions.begin(), Functions.end());
});

void findFrustumPlanes(Analysis &Run) {
  std::set<Span> Seen;
  for (const Unit *Each : Run.Units) {
    for (const Node Function : PlaneFunctions.in(*Each))
      if (Function.child(Op::Block) && Seen.insert(Function.span()).second) {
        findRowPlanes(Run, Function);
        findClipPlanes(Run, Function);
      }
  }
}

} // namespace revz
