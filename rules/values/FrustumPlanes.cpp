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
/// `w + other` or `w - other`, for two parts of a matrix that are Distance rows apart.
struct RowSum {
  Node Sum;
  int Distance;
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

/// Planes taken from the rows of a projection: w + x, w - x, w + y, w - y, w - z, and z or w + z.
static void findRowPlanes(Analysis &Run, Node Function) {
  std::vector<RowSum> Sums;
  std::set<std::pair<int, char>> Kinds;
  Function.walk([&](Node Part) {
    if (const std::optional<int> Distance = Part.is(Op::Binary, "+") || Part.is(Op::Binary, "-")
                                                ? distanceBetween(Part[0], Part[1])
                                                : std::nullopt;
        Distance > 0) {
      Sums.push_back({Part, *Distance});
      Kinds.emplace(*Distance, Part.text()[0]);
    }
  });
  const int Step = Kinds.contains({12, '-'}) ? 4 : 1;
  for (const int Side : {2 * Step, 3 * Step})
    if (!Kinds.contains({Side, '+'}) || !Kinds.contains({Side, '-'}))
      return;

  const bool IsHalved = Run.Linked.clipRangeOf(Function.unit()) == ClipRange::MinusOneToOne;
  for (const auto &[Sum, Distance] : Sums) {
    if (Distance != Step)
      continue;
    const Phrase W = Phrase::of(Sum[0]), Z = Phrase::of(Sum[1]);
    if (Sum.text() == "+") {
      // Under 0..1 this plane lies behind the near one, and is kept where it is.
      addPlaneSite(Run, Sum,
                   {IsHalved
                        ? Edit{Sum.token(), {"-"}}
                        : replaceExpression(
                              Sum, Phrase::binary(Phrase::binary(NumberStyle(Sum)(2), '*', W), '-', Z))});
      continue;
    }
    addPlaneSite(Run, Sum, {replaceExpression(Sum, Z)});
    const std::string Written(Run.Files.text(Sum.span()));
    Function.walk([&, Far = Sum](Node Part) {
      const bool IsStored = Part.parent().is(Op::Assign) || Part.parent().is(Op::Var)
                                ? Part.parent()[0] != Part || Part.parent().is(Op::Var)
                                : Part.parent().is(Op::Call) || Part.parent().is(Op::List);
      if (IsStored && Part.op() == Far[1].op() && Part.text() == Far[1].text() &&
          distanceBetween(Part, Far[1]) == 0)
        addPlaneSite(Run, Part, {replaceExpression(Part, Phrase::text(Written, Precedence::Sum))});
    });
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
