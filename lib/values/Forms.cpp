#include "lib/values/Forms.h"

#include "lib/values/Carriers.h"

#include <cmath>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

namespace revz {

static bool isNear(double A, double B) { return std::abs(A - B) < 1e-6; }

bool isUnitW(const Flow &Values, TermId W) {
  const TermId Lane = Values.strip(W);
  if (Values[Lane].Kind == TermKind::Div &&
      Values.strip(Values.operand(Lane, 0)) == Values.strip(Values.operand(Lane, 1)))
    return true;
  if (Values[Lane].Kind == TermKind::Add && Values.constant(Values.operand(Lane, 1)) == 0.0)
    return isUnitW(Values, Values.operand(Lane, 0));
  return Values.constant(W) == 1.0 ||
         (Values[Lane].Kind == TermKind::Lane && Values[Lane].Lane == 3 && Values.sourceOf(Lane).IgnoresW);
}

Shape leafShape(TermId Id, Form Natural, SourceId From) {
  if (Natural == Form::Plain)
    return {};
  return {.Natural = Natural, .Leaves = 1, .IsNumeric = true, .Leaf = Id, .From = From, .Slope = 1};
}

/// A constant, a choice among constants, or a variable that was never written.
static bool isMadeOfConstants(const Flow &Values, TermId Id) {
  if (Values[Id].Kind == TermKind::Lane && Values.sourceOf(Id).Kind == SourceKind::Uniform)
    return true;
  const auto IsConstant = [&](TermId Part) {
    Part = Values.strip(Part);
    return Values.constant(Values[Part].Kind == TermKind::Bits ? Values.operand(Part, 0) : Part).has_value();
  };
  Id = Values.strip(Id);
  return IsConstant(Id) || (Values[Id].Kind == TermKind::Choice && IsConstant(Values.operand(Id, 1)) &&
                            isMadeOfConstants(Values, Values.operand(Id, 2)));
}

static Shape shapeOfLane(const Flow &Values, TermId Id) {
  const Source &From = Values.sourceOf(Id);
  const unsigned Lane = Values[Id].Lane;
  const bool Halved = From.Range == ClipRange::MinusOneToOne;
  if ((From.DepthLanes >> Lane) & 1)
    return leafShape(Id, formOf(false, Halved), Values[Id].From);
  if (From.IsClip && Lane == 2)
    return leafShape(Id, formOf(!From.IgnoresW, Halved), Values[Id].From);
  if (From.IsClip && Lane == 3)
    return {.IsNumeric = true, .UsesW = !From.IgnoresW, .Offset = 1};
  const bool Adapts = (From.AdaptingLanes >> Lane) & 1;
  return {.Adapts = Adapts, .From = Adapts ? Values[Id].From : 0};
}

static Shape combined(TermKind Kind, const Shape &A, const Shape &B) {
  const Shape &Deep = A.Leaves ? A : B;
  Shape Result{.Leaves = static_cast<uint8_t>(std::min(A.Leaves + B.Leaves, 2)),
               .IsLinear = A.IsLinear && B.IsLinear,
               .IsNumeric = A.IsNumeric && B.IsNumeric,
               .UsesW = A.UsesW || B.UsesW,
               .IsAbsorbed = A.IsAbsorbed || B.IsAbsorbed,
               .Leaf = Deep.Leaf,
               .From = Deep.From ? Deep.From : A.From};
  Result.Adapts = (A.Adapts || B.Adapts) && !Result.IsAbsorbed;
  if (Kind == TermKind::Add || Kind == TermKind::Sub) {
    const double Sign = Kind == TermKind::Add ? 1 : -1;
    Result.Slope = A.Slope + Sign * B.Slope;
    Result.Offset = A.Offset + Sign * B.Offset;
    return Result;
  }
  Result.IsLinear &= Kind == TermKind::Mul ? !A.Leaves || !B.Leaves : !B.Leaves;
  const Shape &Scaled = Kind == TermKind::Div || A.Leaves || A.UsesW ? A : B, &Factor = &Scaled == &A ? B : A;
  Result.IsNumeric &= Result.IsLinear && !Factor.UsesW && !Factor.Leaves && Factor.Offset != 0;
  if (Result.IsNumeric) {
    const double By = Kind == TermKind::Mul ? Factor.Offset : 1 / Factor.Offset;
    Result.Slope = Scaled.Slope * By;
    Result.Offset = Scaled.Offset * By;
  }
  return Result;
}

/// z / w, z * (1 / w) or d * w, as a leaf.
static std::optional<Shape> perspectiveDivide(const Flow &Values, const std::vector<Shape> &Earlier,
                                              TermId Id) {
  const bool Divides = Values[Id].Kind == TermKind::Div;
  for (size_t Side = 0; Side < (Divides ? 1 : 2); ++Side) {
    const Shape &Z = Earlier[Values.operand(Id, Side)];
    const TermId Other = Values.strip(Values.operand(Id, 1 - Side));
    if (Z.Natural == Form::Plain || isUnitW(Values, Other))
      continue;
    const bool ByReciprocal = Values[Other].Kind == TermKind::Div &&
                              Values.constant(Values.operand(Other, 0)) == 1.0 &&
                              isW(Values, Values.operand(Other, 1));
    // Whatever divides x, y and z of a clip position alike stands for its w.
    const bool DividesPoint = Divides && Values[Id].Width == 3 && Values[Id].Lane == 2 &&
                              Values.operand(Id - 1, 1) == Values.operand(Id, 1);
    const bool IsOwnW = DividesPoint || (isW(Values, Other) && !Values.sourceOf(Other).DepthLanes);
    if (hasW(Z.Natural) ? (Divides ? IsOwnW : ByReciprocal)
                        : !Divides && IsOwnW && Values.sourceOf(Other).IsClip) {
      Shape Result = leafShape(Id, formOf(!hasW(Z.Natural), isHalved(Z.Natural)), Z.From);
      Result.Matches = Pattern::Divide;
      return Result;
    }
  }
  return std::nullopt;
}

/// A sum or a multiple of whole clip positions is a clip position.
static std::optional<Shape> blend(const Flow &Values, const std::vector<Shape> &Earlier, TermId Id) {
  const Term &Current = Values[Id];
  const Shape &A = Earlier[Values.operand(Id, 0)], &B = Earlier[Values.operand(Id, 1)];
  const Shape &Clip = hasW(A.Natural) ? A : B;
  const size_t Factor = hasW(A.Natural) ? 1 : 0;
  if (Current.Width != 4 || Current.Lane != 2 || !hasW(Clip.Natural))
    return std::nullopt;
  const bool Scales = (Current.Kind == TermKind::Mul || (Current.Kind == TermKind::Div && Factor == 1)) &&
                      Values.operand(Id, Factor) == Values.operand(Id + 1, Factor);
  if (!Scales && (Current.Kind > TermKind::Sub || A.Natural != B.Natural))
    return std::nullopt;
  Shape Result = leafShape(Id, Clip.Natural, Clip.From);
  Result.Matches = Pattern::Blend;
  return Result;
}

static Shape shapeOfArithmetic(const Flow &Values, const std::vector<Shape> &Earlier, TermId Id) {
  const TermKind Kind = Values[Id].Kind;
  const Shape &A = Earlier[Values.operand(Id, 0)];
  if (Kind == TermKind::Neg)
    return combined(TermKind::Mul, A, {.IsNumeric = true, .Offset = -1});
  const Shape &B = Earlier[Values.operand(Id, 1)];
  Shape Result = combined(Kind, A, B);
  if (!Result.Leaves)
    return Result;
  if (Kind == TermKind::Mul || Kind == TermKind::Div)
    if (const std::optional<Shape> Divided = perspectiveDivide(Values, Earlier, Id))
      return *Divided;
  if (const std::optional<Shape> Blended = blend(Values, Earlier, Id))
    return *Blended;
  if (const Shape &Other = A.Leaves ? B : A; !Other.Leaves && Other.Adapts && (A.Leaves ? A : B).IsLinear)
    return {.Matches = Pattern::Absorb, .IsAbsorbed = true, .From = Other.From};

  const Form Inner = Earlier[Result.Leaf].Natural;
  const auto Becomes = [&](Form Natural, Pattern Matches) {
    Result.Natural = Natural;
    Result.Matches = Matches;
    return Result;
  };
  if (Result.IsNumeric && Result.Leaves == 1 && Result.UsesW == hasW(Inner) &&
      isNear(Result.Slope, isHalved(Inner) ? 0.5 : 2) && isNear(Result.Offset, isHalved(Inner) ? 0.5 : -1))
    return Becomes(formOf(hasW(Inner), !isHalved(Inner)), Pattern::Remap);
  if (Result.IsNumeric && isNear(Result.Slope, 1) && Result.Offset == 0)
    return Becomes(Inner, Pattern::Average);
  const bool Adds = Kind == TermKind::Add || Kind == TermKind::Sub;
  const Shape &Deep = A.Natural != Form::Plain || Kind == TermKind::Sub ? A : B, &Added = &Deep == &A ? B : A;
  if (Adds && Deep.Natural != Form::Plain && Added.Natural == Form::Plain &&
      !(Added.IsNumeric && Added.Leaves && Added.Slope != 0) &&
      !(Added.IsNumeric && std::abs(Added.Offset) >= 0.25))
    return Becomes(Deep.Natural, Pattern::Bias);
  return Result;
}

/// The first mirrored one of these operands, if every live lane of the expression has one.
static Shape passedOn(const Flow &Values, const std::vector<Shape> &Earlier, TermId Id, size_t First,
                      size_t Count) {
  for (const TermId Operand : Values.operands(Id).slice(First, Count))
    if (Earlier[Operand].Natural != Form::Plain)
      return leafShape(Id, Earlier[Operand].Natural, Earlier[Operand].From);
  return {};
}

/// An edit to a call changes all its lanes, so each that is used must hold depth.
static bool isDepthInAllLanes(const Flow &Values, const std::vector<Shape> &Earlier,
                              const std::vector<bool> &Live, TermId Id) {
  const TermId First = Id - Values[Id].Lane;
  return llvm::all_of(llvm::seq(First, First + Values[Id].Width), [&](TermId Lane) {
    return !Live[Lane] || llvm::any_of(Values.operands(Lane), [&](TermId Operand) {
      return Earlier[Operand].Natural != Form::Plain;
    });
  });
}

Shape shapeOf(const Flow &Values, const std::vector<Shape> &Earlier, const std::vector<bool> &Live,
              TermId Id) {
  const Term &Current = Values[Id];
  switch (Current.Kind) {
  case TermKind::Constant:
    return {.IsNumeric = !Current.Origin.has(FromMacro), .Offset = Current.Number};
  case TermKind::Lane:
    return shapeOfLane(Values, Id);
  case TermKind::Define:
  case TermKind::Read:
  case TermKind::Bits: {
    const Shape &Stored = Earlier[Values.operand(Id, 0)];
    if (Stored.Natural != Form::Plain)
      return leafShape(Id, Stored.Natural, Stored.From);
    if (const TermId Lane = Values.strip(Id); Stored.IsNumeric && Values[Lane].Kind == TermKind::Lane)
      return Stored;
    return {
        .Adapts = Stored.Adapts, .IsAbsorbed = Stored.IsAbsorbed, .From = Stored.Adapts ? Stored.From : 0};
  }
  case TermKind::Choice: {
    // A variable that also holds computed values is no depth, unless its uses say so.
    const auto MayBeDepth = [&](TermId Arm) {
      return Earlier[Arm].Natural != Form::Plain || isMadeOfConstants(Values, Arm);
    };
    const Shape Result = passedOn(Values, Earlier, Id, 1, 2);
    return Result.Leaves && llvm::all_of(Values.operands(Id).drop_front(), MayBeDepth) ? Result : Shape();
  }
  case TermKind::Min:
  case TermKind::Max:
  case TermKind::Compare:
    return isDepthInAllLanes(Values, Earlier, Live, Id) && Current.Kind != TermKind::Compare
               ? passedOn(Values, Earlier, Id, 0, Current.OperandCount)
           : isDepthInAllLanes(Values, Earlier, Live, Id)
               ? Shape{.From = passedOn(Values, Earlier, Id, 0, 2).From}
               : Shape();
  case TermKind::Clamp: {
    const Shape Result = passedOn(Values, Earlier, Id, 0, 1);
    const bool IsWhole = Current.OperandCount == 1 || (Values.constant(Values.operand(Id, 1)) == 0.0 &&
                                                       Values.constant(Values.operand(Id, 2)) == 1.0);
    return (IsWhole ? Result.Natural == Form::Depth : isDepthInAllLanes(Values, Earlier, Live, Id)) ? Result
                                                                                                    : Shape();
  }
  case TermKind::Mix: {
    const auto MayBeDepth = [&](TermId End) {
      return Earlier[End].Natural != Form::Plain || Values.constant(End);
    };
    return llvm::all_of(Values.operands(Id).take_front(2), MayBeDepth) ? passedOn(Values, Earlier, Id, 0, 2)
                                                                       : Shape();
  }
  default:
    return Current.isArithmetic() ? shapeOfArithmetic(Values, Earlier, Id) : Shape();
  }
}

} // namespace revz
