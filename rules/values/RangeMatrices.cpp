#include "lib/source/Words.h"
#include "lib/values/Phrase.h"
#include "lib/values/Types.h"
#include "rules/values/Matrices.h"

#include <cmath>
#include <llvm/ADT/STLExtras.h>
#include <set>

namespace revz {

static std::optional<double> literalValue(Node Cell) {
  if (Cell.is(Op::Unary) && isOneOf(Cell.text(), {"-", "+"}) && Cell[0].number())
    return Cell[0].number().value_or(0) * (Cell.text() == "-" ? -1 : 1);
  const bool IsConversion = Cell.is(Op::Cast) || (Cell.is(Op::Call) && Cell.size() == 2 &&
                                                  (Cell.text() == "T" || shapeOf(Cell.text()).Width == 1));
  return IsConversion ? literalValue(Cell[Cell.size() - 1]) : Cell.number();
}

std::optional<double> GridView::number(unsigned Row, unsigned Column) const {
  return cell(Row, Column) ? literalValue(cell(Row, Column)) : Written.StartsAsIdentity && Row == Column;
}

namespace {
/// z becomes Scale * z + Offset * w, and x and y do not depend on it.
struct RangeChange {
  double Scale, Offset;
  bool ToTexture;
};

/// The projections that a mirroring correction multiplies.
struct MirroredProjections {
  explicit MirroredProjections(Analysis &Run);
  std::set<Node> Factors;
};
} // namespace

static std::optional<RangeChange> rangeChangeOf(const GridView &View) {
  const double X = std::abs(View.number(0, 0).value_or(0)), Y = std::abs(View.number(1, 1).value_or(0));
  const std::optional<double> Scale = View.number(2, 2), Offset = View.number(2, 3);
  if (X != Y || (X != 1 && X != 0.5) || !Scale || !Offset || *Offset == 0 || View.number(3, 3) != 1.0 ||
      View.number(3, 2) != 0.0 || View.number(2, 0) != 0.0 || View.number(0, 1) != 0.0 ||
      (X == 0.5 ? !View.cell(0, 3) || View.number(0, 3) == 0.0 : View.number(0, 3) != 0.0))
    return std::nullopt;
  return RangeChange{*Scale, *Offset, X == 0.5};
}

static void reportHalving(Analysis &Run, Node At, std::vector<Edit> Edits, bool ToTexture) {
  const bool IsExpected =
      Run.Mode == Command::Check || Run.Linked.clipRangeOf(At.unit()) == ClipRange::MinusOneToOne;
  const bool IsExact = ToTexture && IsExpected;
  Run.Sites.push_back(
      {.Rule = "clip-range",
       .Where = At.span(),
       .Direction = ToTexture ? Polarity::Forward : Polarity::Unknown,
       .DepthSpace = ToTexture ? Space::Shadow : Run.Linked.spaceOf(At),
       .Message = "this matrix squeezes z from -1..1 into 0..1; under reverse-Z clip z is 0..1 already",
       .Advice = IsExact ? ""
                         : "Check the edit: it is right if the projection that this multiplies was made for "
                           "-1..1 and now gives 0..1.",
       .Confidence = Edits.empty() ? Fix::None
                     : IsExact     ? Fix::Exact
                                   : Fix::Review,
       .Edits = std::move(Edits)});
}

/// The z of translate(0.5, 0.5, 0.5) or scale(vec3(0.5)), and the text that makes it New.
static std::optional<Edit> retargetHalves(Analysis &Run, Node Call, double New) {
  const Node Last = Call[Call.size() - 1];
  const Node Holder = Last.is(Op::Call) && shapeOf(Last.text()).Width == 3 ? Last
                      : Last.is(Op::List)                                  ? Last
                                                                           : Call;
  const Node Z = Holder[Holder.size() - 1];
  size_t Halves = 0;
  for (const Node Part : Holder)
    Halves += Part.number() == 0.5 && !Part.has(FromMacro);
  if (Z.number() != 0.5 || (Halves != 3 && (Halves != 1 || Holder == Call || Holder.size() > 2)))
    return std::nullopt;
  const std::string Half(Run.Files.text(Z.span()));
  return Edit{Z.span(),
              Phrase::text(Halves == 1 ? Half + ", " + Half + ", " : "").append(NumberStyle(Z)(New)).Pieces};
}

static void findComposedBias(Analysis &Run) {
  for (const std::string_view Name : {"translate", "Translate", "translation", "XMMatrixTranslation"})
    for (const Node Shift : Run.Code.named(Name)) {
      const std::optional<Edit> Unshifted = Shift.is(Op::Call) ? retargetHalves(Run, Shift, 0) : std::nullopt;
      bool IsShadow = false;
      std::optional<Edit> Unscaled;
      if (Unshifted)
        (Shift.enclosing(Op::Function) ? Shift.enclosing(Op::Function) : Shift.enclosing(Op::Var))
            .walk([&](Node Part) {
              IsShadow |= mentions(Part.text(), {"shadow", "bias"});
              if (!Unscaled && Part.is(Op::Call) && mentions(Part.text(), {"scal"}))
                Unscaled = retargetHalves(Run, Part, 1);
            });
      if (Unshifted && Unscaled && IsShadow)
        reportHalving(Run, Shift, {*Unshifted, *Unscaled}, true);
    }
}

void findRangeMatrices(Analysis &Run) {
  for (const Grid &Written : Run.shared<Grids>().All)
    for (const bool IsTransposed : {false, true}) {
      const GridView View{Written, IsTransposed};
      const std::optional<RangeChange> Change = rangeChangeOf(View);
      if (!Change || Change->Scale != 0.5 || std::abs(Change->Offset - 0.5) > 0.02)
        continue;
      const Node Scale = View.cell(2, 2), Offset = View.cell(2, 3);
      const NumberStyle Number(Scale);
      std::vector<Edit> Edits;
      // What the offset has beyond a half is a bias, which changes its sign.
      if (!Scale.has(FromMacro) && !Offset.has(FromMacro))
        Edits = {replaceExpression(Scale, Number(1)),
                 replaceExpression(Offset, Number(0.5 - Change->Offset))};
      reportHalving(Run, Scale, std::move(Edits), Change->ToTexture);
    }
  findComposedBias(Run);
}

/// Adds the expressions that a matrix value may come from.
static void collectOrigins(const Program &Code, Node Matrix, unsigned Levels, std::set<Node> &Found) {
  if (!Levels || !Found.insert(Matrix).second)
    return;
  if (Matrix.is(Op::Binary, "*") || Matrix.is(Op::Cast) || Matrix.is(Op::Call))
    for (const Node Part : Matrix)
      collectOrigins(Code, Part, Levels, Found);
  for (const Node Given : Code.valuesOf(Code.declarationOf(Matrix)))
    collectOrigins(Code, Given, Levels - 1, Found);
  for (const Node Function : Matrix.is(Op::Call) ? Code.calleesOf(Matrix) : std::vector<Node>()) {
    Found.insert(Function);
    Function.walk([&](Node Part) {
      if (Part.is(Op::Return))
        collectOrigins(Code, Part[0], Levels - 1, Found);
    });
  }
}

static void collectProducts(const Program &Code, Node Matrix, unsigned Levels, std::set<Node> &Factors) {
  Node Outer = Matrix;
  while (Outer.parent().is(Op::Binary, "*") || Outer.parent().is(Op::Assign, "*=") ||
         Outer.parent().is(Op::Call, "XMMatrixMultiply"))
    Outer = Outer.parent();
  if (Outer != Matrix) {
    for (const Node Part : Outer)
      collectOrigins(Code, Part, 4, Factors);
    return;
  }
  if (!Levels)
    return;
  const Node Parent = Matrix.parent().is(Op::List) ? Matrix.parent().parent() : Matrix.parent();
  for (const Node Next : Parent.is(Op::Return) ? Code.callersOf(Parent.enclosing(Op::Function))
                         : Parent.is(Op::Var)  ? Code.usesOf(Parent)
                                               : std::vector<Node>())
    collectProducts(Code, Next, Levels - 1, Factors);
}

MirroredProjections::MirroredProjections(Analysis &Run) {
  for (const Grid &Written : Run.shared<Grids>().All)
    for (const bool IsTransposed : {false, true}) {
      const std::optional<RangeChange> Change = rangeChangeOf({Written, IsTransposed});
      if (!Change || Change->ToTexture || Change->Scale != -Change->Offset || Change->Scale > 0)
        continue;
      const Node Variable = Run.Code.declarationOf(Written.Whole);
      for (const Node Use : Variable ? Run.Code.usesOf(Variable) : std::vector{Written.Whole})
        collectProducts(Run.Code, Use, 3, Factors);
    }
}

bool isMirroredLater(Analysis &Run, Node Projection) {
  return Run.shared<MirroredProjections>().Factors.contains(Projection);
}

} // namespace revz
