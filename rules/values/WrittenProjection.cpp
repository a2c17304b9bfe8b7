#include "lib/flow/Planes.h"
#include "lib/source/Words.h"
#include "lib/values/Algebra.h"
#include "lib/values/Names.h"
#include "rules/precision/Perspectives.h"
#include "rules/values/Matrices.h"

#include <cmath>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <set>

namespace revz {

namespace {

/// The part of a projection that makes z and w from the distance along its axis: (Z, ZOffset; W, WOffset).
class DepthRows {
public:
  DepthRows(Analysis &Run, GridView View, unsigned Axis, bool IsInverse)
      : Run(Run), View(View), Axis(Axis), IsInverse(IsInverse) {}

  /// Looks for the atoms that land on the ends of the clip range.
  bool measure();
  void report();

private:
  Rational read(Algebra &Reader, unsigned Row, unsigned Column) const;
  Polarity direction() const;
  Node privateDefinition() const;

  Analysis &Run;
  GridView View;
  unsigned Axis;
  bool IsInverse;
  bool IsPerspective = false;
  bool IsHalved = false;
  bool IsMeasured = false;
  Node AtLow, AtHigh; ///< The planes at clip z 0 or -1, and at 1. One is null if it is infinite.
  std::optional<bool> RisesWithDistance;
};

} // namespace

Rational DepthRows::read(Algebra &Reader, unsigned Row, unsigned Column) const {
  const Node Cell = View.cell(Row, Column);
  if (!Cell)
    return Rational::number(View.number(Row, Column).value_or(0) +
                            (Row == 3 && Column == 3 && !IsPerspective && !View.Written.StartsAsIdentity));
  // One cell may be computed from another.
  for (const auto &[Target, Other] : llvm::zip(View.Written.Targets, View.Written.Cells))
    if (Target && Other.span().Begin < Cell.span().Begin &&
        Run.Files.text(Cell.span()).find(Run.Files.text(Target.span())) != std::string_view::npos)
      Reader.bind(Target, Reader.read(Other, true));
  return Reader.read(Cell, true);
}

bool DepthRows::measure() {
  IsPerspective = IsInverse || View.number(3, Axis) != 0.0;
  Algebra Reader(Run.Code, Run.Files, View.cell(IsInverse ? 3 : 2, IsInverse ? 2 : 3));
  const std::array Cells{read(Reader, 2, Axis), read(Reader, 2, 3), read(Reader, 3, Axis),
                         read(Reader, 3, 3)};
  std::array<double, 4> M{};
  llvm::transform(Cells, M.begin(), [&](const Rational &Cell) { return Reader.sample(Cell); });
  if (IsInverse)
    M = {M[3], -M[1], -M[2], M[0]};
  // An identity's 1 in the corner is a common slip, which shifts the planes a little.
  const double Corner = IsPerspective && !IsInverse ? 0 : M[3];
  for (const double Sign : {-1.0, 1.0}) {
    AtLow = AtHigh = {};
    for (Atom Id = 0; Id < Reader.atomCount(); ++Id) {
      const double Z = Sign * Reader.sample(Rational::atom(Id));
      const double Clip = (M[0] * Z + M[1]) / (M[2] * Z + Corner);
      if (std::abs(Clip - 1) < 1e-6)
        AtHigh = Reader.nodeOf(Id);
      if (std::abs(Clip) < 1e-6 || std::abs(Clip + 1) < 1e-6) {
        AtLow = Reader.nodeOf(Id);
        IsHalved = Clip < -0.5;
      }
    }
    const double Limit = IsPerspective ? M[0] / M[2] : 2;
    const bool IsInfinite = AtLow ? !AtHigh && std::abs(Limit - 1) < 1e-3
                                  : AtHigh && (std::abs(Limit) < 1e-3 || std::abs(Limit + 1) < 1e-3);
    IsHalved |= IsInfinite && Limit < -0.5;
    if (IsInfinite)
      RisesWithDistance = static_cast<bool>(AtLow);
    if (IsInfinite || (AtLow && AtHigh))
      return IsMeasured = true;
  }
  AtLow = AtHigh = {};
  IsHalved = Run.Linked.clipRangeOf(View.Written.Whole.unit()) == ClipRange::MinusOneToOne;
  if (const std::optional<double> Offset = Cells[1].constant(); Offset && IsPerspective)
    RisesWithDistance = *Offset < 0;
  const bool NamesPlanes = llvm::any_of(llvm::seq(Reader.atomCount()),
                                        [&](Atom Id) { return mentions(Reader.spellingOf(Id), {"near"}); });
  const bool ScalesXAndY = View.cell(0, 0) && View.cell(1, 1) && !View.number(0, 0) && !View.number(1, 1);
  return !IsInverse && Cells[1].constant() != 0.0 &&
         (IsPerspective ? ScalesXAndY || NamesPlanes : NamesPlanes && !Cells[0].Denominator.empty());
}

Polarity DepthRows::direction() const {
  const Node Function = View.Written.Whole.enclosing(Op::Function);
  const bool IsCorrected = isMirroredLater(Run, View.Written.Whole) || isMirroredLater(Run, Function);
  const Polarity Own = RisesWithDistance ? (*RisesWithDistance ? Polarity::Forward : Polarity::Reversed)
                       : AtLow && AtHigh ? orderOfPlanes(Run.Code, AtLow, AtHigh).Direction
                                         : Polarity::Unknown;
  return !IsCorrected || Own == Polarity::Unknown ? Own
         : Own == Polarity::Forward               ? Polarity::Reversed
                                                  : Polarity::Forward;
}

/// The value of a variable that is the z cell and serves only the depth row.
Node DepthRows::privateDefinition() const {
  const Node Cell = View.cell(2, Axis),
             Variable = Cell.is(Op::Name) && !IsInverse ? Run.Code.declarationOf(Cell) : Node();
  const Span Offset = View.cell(2, 3).span();
  const bool IsPrivate = llvm::all_of(Run.Code.usesOf(Variable),
                                      [&](Node Use) { return Use == Cell || Offset.contains(Use.span()); });
  return IsPrivate && Variable.is(Op::Var) && Variable.enclosing(Op::Function) &&
                 Variable.initializer().is(Op::Binary)
             ? Variable.initializer()
             : Node();
}

void DepthRows::report() {
  const Node Whole = View.Written.Whole;
  const Space Within = Run.Linked.spaceOf(Whole);
  if (IsPerspective && !IsInverse && (AtLow || AtHigh))
    Run.shared<WrittenPerspectives>().All.push_back(
        {AtLow ? AtLow : AtHigh, AtLow ? AtHigh : Node(), direction()});
  const Rational Scale = Rational::number(IsHalved ? 0.5 : 1);
  const Node Definition = privateDefinition();
  std::vector<std::pair<Node, Edit>> Changes;
  bool IsWritable = true;
  // The new z row is the w row less the old one. An inverse takes that step back, on its columns.
  for (const auto &[Row, Column] : IsInverse ? std::array{std::pair(3U, 2U), std::pair(3U, 3U)}
                                             : std::array{std::pair(2U, Axis), std::pair(2U, 3U)}) {
    const Node Cell = Definition && Column == Axis ? Definition : View.cell(Row, Column);
    Algebra Writer(Run.Code, Run.Files, Cell ? Cell : Whole);
    const Rational Old = read(Writer, Row, Column);
    Rational New = !IsInverse    ? (read(Writer, 3, Column) - Old) * Scale
                   : Column == 2 ? Old * Rational::number(-1) / Scale
                                 : Old + read(Writer, 3, 2);
    const Node Far = direction() == Polarity::Forward ? AtHigh : AtLow;
    if (Run.Settings.InfiniteFar && IsPerspective && Far && Within == Space::Scene)
      New = New.limit(Writer.atomOf(Far)).value_or(New);
    if ((New - Old).constant() == 0.0)
      continue;
    if (Definition)
      Writer.redefine(View.cell(2, Axis),
                      Column == Axis || Run.Settings.InfiniteFar
                          ? std::nullopt
                          : std::optional((read(Writer, 3, Axis) - read(Writer, 2, Axis)) * Scale));
    IsWritable &= Cell && !Cell.has(Inexact) && !Writer.gaveUp();
    if (Cell)
      Changes.emplace_back(Cell, replaceExpression(Cell, Writer.write(New)));
  }

  // A crop matrix looks orthographic, but takes the z of a projection.
  const bool Crops =
      !IsPerspective && (hasWord(Whole.enclosing(Op::Function).text(), {"crop"}) ||
                         hasWord(Whole.text(), {"crop"}) || hasWord(Whole.parent().text(), {"crop"}));
  IsWritable &= !Crops;
  const bool FitsApi = IsHalved == (Run.Linked.clipRangeOf(Whole.unit()) == ClipRange::MinusOneToOne) ||
                       Run.Mode == Command::Check;
  Site Found{.Rule = "projection",
             .Direction = direction(),
             .DepthSpace = Within,
             .Message = IsInverse ? "this is a depth term of an inverse projection that takes the near plane "
                                    "from the low end of clip z"
                                  : "this depth term of a projection maps the near plane to the low end of "
                                    "clip z; reverse-Z needs it at 1",
             .Confidence = !IsWritable             ? Fix::None
                           : IsMeasured && FitsApi ? Fix::Exact
                                                   : Fix::Review};
  if (Crops) {
    Found.Direction = Polarity::Unknown;
    Found.Advice = "This follows a projection, so make it map the mirrored slice of clip z onto 0..1.";
  } else if (Found.Confidence != Fix::Exact)
    Found.Advice = !FitsApi ? "Check the edit: the matrix is made for another range of clip z than the "
                              "API's, so a correction may follow it."
                            : "Make the z row the w row less the old z row, unless its terms are taken from "
                              "another projection.";
  if (IsWritable)
    llvm::append_range(Found.Edits, llvm::make_second_range(Changes));
  for (const auto &Change : Changes) {
    Found.Where = Change.first.span();
    Run.Sites.push_back(Found);
  }
}

static std::optional<DepthRows> recognize(Analysis &Run, const Grid &Written) {
  const auto IsUnit = [](std::optional<double> Number) { return Number && std::abs(*Number) == 1; };
  for (const bool IsTransposed : {false, true}) {
    const GridView View{Written, IsTransposed};
    if (!View.cell(2, 3) || View.number(2, 3) == 0.0)
      continue;
    std::vector<DepthRows> Readings;
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      if (IsUnit(View.number(3, Axis)) && View.number(3, (Axis + 1) % 3) == 0.0 &&
          View.number(3, (Axis + 2) % 3) == 0.0 && (View.number(3, 3) == 0.0 || !View.cell(3, 3)))
        Readings.emplace_back(Run, View, Axis, false);
    if (IsUnit(View.number(2, 3)) && View.number(2, 2) == 0.0 && !View.number(3, 2))
      Readings.emplace_back(Run, View, 2, true);
    if (!View.number(2, 2) && !View.number(2, 3) && View.number(3, 2) == 0.0 && View.number(2, 0) == 0.0)
      Readings.emplace_back(Run, View, 2, false);
    for (DepthRows &Reading : Readings)
      if (Reading.measure())
        return Reading;
  }
  return std::nullopt;
}

/// `mvp[3] = vec4(x, y, z, w)` replaces a column, whose z is a clip z that no projection made.
static void reportColumn(Analysis &Run, const Grid &Written) {
  const GridView View{Written, true};
  const Node Z = View.cell(2, 3);
  if (!Z || Written.Targets[14] || Written.Cells[0] || !(matrixHintsOf(Written.Whole.text()) & Projects) ||
      Written.Whole.is(Op::Call))
    return;
  Site Found{.Rule = "projection",
             .Where = Z.span(),
             .DepthSpace = Run.Linked.spaceOf(Z),
             .Message =
                 "this replaces a part of a projection, so its z does not follow the rest into reverse-Z",
             .Advice = "If this is a column, make its z the w less this z. If it is the w row, add its "
                       "change to the z row."};
  const std::optional<double> Old = View.number(2, 3), W = View.number(3, 3);
  if (Old && W && !Z.has(FromMacro)) {
    const double Scale = Run.Linked.clipRangeOf(Z.unit()) == ClipRange::MinusOneToOne ? 0.5 : 1;
    const bool HasColumns = Z.unit().info().Lang == Language::Glsl || Z.parent().detail() == "glm";
    Found.Edits = {replaceExpression(Z, NumberStyle(Z)((*W - *Old) * Scale))};
    Found.Confidence = HasColumns ? Fix::Exact : Fix::Review;
  }
  Run.Sites.push_back(std::move(Found));
}

/// Code that patches the depth terms of a finished projection, as an oblique near plane does.
static void reportPatch(Analysis &Run, const Grid &Written, const std::set<Span> &Known) {
  const Node Cell = Written.Cells[10];
  if (!Written.Targets[10] || Known.contains(Cell.span()) || Written.Cells[0] ||
      !(matrixHintsOf(Written.Whole.text()) & Projects))
    return;
  Run.Sites.push_back(
      {.Rule = "projection",
       .Where = Cell.span(),
       .DepthSpace = Run.Linked.spaceOf(Cell),
       .Message =
           "this replaces a depth term of a projection, and revz cannot tell what depth the result gives",
       .Advice = "Make the new z row the w row less what is written here."});
}

void findWrittenProjections(Analysis &Run) {
  std::set<Span> Known;
  std::vector<const Grid *> Others;
  for (const Grid &Written : Run.shared<Grids>().All) {
    std::optional<DepthRows> Found = recognize(Run, Written);
    if (!Found) {
      Others.push_back(&Written);
      continue;
    }
    Found->report();
    Known.insert(Written.Cells[10].span());
  }
  for (const Grid *Written : Others) {
    reportPatch(Run, *Written, Known);
    reportColumn(Run, *Written);
  }
}

} // namespace revz
