#include "lib/values/Demands.h"

#include <cmath>
#include <llvm/ADT/STLExtras.h>

namespace revz {

/// For an expression that is replaced as a whole: its leaves stay mirrored, and the rest stays plain.
void Demands::demandLeaves(TermId Id, const Cause &Why) {
  for (const TermId Operand : Values.operands(Id)) {
    const Shape &Part = Plan.Shapes[Operand];
    if (!Part.Leaves)
      demand(Operand, Form::Plain);
    else if (Part.Leaf == Operand)
      demand(Operand, Part.Natural, Why);
    else
      demandLeaves(Operand, Why);
  }
}

/// One lane of a sum of vectors: the operator serves the other lanes too, so the offset changes instead.
bool Demands::settleLaneOffset(TermId Id, size_t Side, Form Wanted, const Cause &Why,
                               const Cause &OffsetWhy) {
  const TermId Offset = Values.operand(Id, 1 - Side);
  const bool IsZero = Values[Offset].Kind == TermKind::Constant && Values[Offset].Number == 0;
  const TermId Neighbour = Values[Id].Lane ? Id - 1 : Id + 1;
  if (!IsZero && Values.operand(Neighbour, 1 - Side) == Offset)
    return false;
  demand(Values.operand(Id, Side), Wanted, Why);
  demand(Offset, IsZero ? Form::Plain : isHalved(Wanted) ? Form::OffsetGl : Form::Offset, OffsetWhy);
  return true;
}

/// An expression that is wanted in the form that it has by nature. False if no edit can give it that.
bool Demands::settlePattern(TermId Id, const Cause &Why) {
  const Shape &Own = Plan.Shapes[Id];
  const llvm::ArrayRef<TermId> Operands = Values.operands(Id);
  switch (Own.Matches) {
  case Pattern::Divide:
  case Pattern::Blend:
    for (const TermId Operand : Operands)
      demand(Operand, natural(Operand), natural(Operand) == Form::Plain ? Cause() : Why);
    return true;
  case Pattern::Average:
    demandLeaves(Id, Why);
    return true;
  case Pattern::Remap:
    demandLeaves(Id, Why);
    act(Id, Step::StripRemap, Own.Natural, Own.Natural,
        {.Kind = Use::Remap,
         .Consumer = Why.Kind == Use::Unprojection || Why.Kind == Use::Linearization ? Why.Consumer : 0,
         .At = Why.At});
    return true;
  case Pattern::Bias: {
    const size_t Side = natural(Operands[0]) == Form::Plain ? 1 : 0;
    const Cause Bias{.Kind = Use::Bias, .Consumer = Why.Consumer, .At = Why.At, .From = Own.From, .Peer = Id};
    if (!allLanes(Id, [&](TermId Lane) { return Plan.Shapes[Lane].Matches == Pattern::Bias; }))
      return settleLaneOffset(Id, Side, Own.Natural, Why, Bias);
    demand(Operands[Side], Own.Natural, Why);
    demand(Operands[1 - Side], Form::Plain);
    act(Id, Step::FlipBias, Own.Natural, Own.Natural, Bias);
    return true;
  }
  default:
    return false;
  }
}

/// (t - a) / (b - a) keeps its value when all three are mirrored.
bool Demands::settleRatioOfDifferences(TermId Id) {
  const auto IsDifference = [&](TermId Part) {
    return Values[Part].Kind == TermKind::Sub && Plan.Shapes[Part].Leaves;
  };
  if (Values[Id].Kind != TermKind::Div || !llvm::all_of(Values.operands(Id), IsDifference))
    return false;
  const llvm::ArrayRef<TermId> Above = Values.operands(Values.operand(Id, 0)),
                               Below = Values.operands(Values.operand(Id, 1));
  const Form Shared = natural(Below[0]);
  if (Shared == Form::Plain || natural(Below[1]) != Shared ||
      (natural(Above[0]) != Shared && natural(Above[1]) != Shared))
    return false;
  for (const TermId Part : {Above[0], Above[1], Below[0], Below[1]})
    demand(Part, Shared,
           {.Kind = Use::Comparison, .Consumer = Id, .From = Plan.Shapes[Below[0]].From, .Peer = Below[0]});
  return true;
}

void Demands::settleArithmetic(TermId Id, Form Wanted, bool IgnoresSign, const Cause &Why) {
  const Term &Current = Values[Id];
  const Shape &Own = Plan.Shapes[Id];
  const llvm::ArrayRef<TermId> Operands = Values.operands(Id);
  const bool Divides = Current.Kind == TermKind::Div;
  if (Own.Matches == Pattern::Absorb) {
    for (const TermId Operand : Operands)
      demandBits(Operand, AsWritten, {.Kind = Use::Linearization, .Consumer = Id});
    return act(Id, Step::Keep, Form::Plain, Wanted,
               Wanted == Form::Plain ? Cause{.Kind = Use::Linearization, .Consumer = Id} : Why);
  }
  const Cause ForDistance{.Kind = Use::Linearization, .Consumer = Id};
  const bool Shifts =
      Current.Width > 1 && Current.Kind == TermKind::Add && Values[Operands[1]].Kind == TermKind::Constant;
  if (!Own.Leaves && Shifts && Wanted != Form::Plain && !hasW(Wanted) &&
      settleLaneOffset(Id, 0, Wanted, Why, Why))
    return;
  if (!Own.Leaves) {
    demandOperands(Id, Divides && Why.Kind != Use::Linearization ? ForDistance : Why);
    if (Wanted != Form::Plain && !Own.Adapts && Current.Width == 1)
      return act(Id, Step::Rewrite, Wanted, Wanted, Why);
    return convert(Id, Wanted, Why);
  }
  if (Wanted == Own.Natural && Wanted != Form::Plain && settlePattern(Id, Why))
    return;
  if (Own.Matches == Pattern::Divide || Own.Matches == Pattern::Blend) {
    settlePattern(Id, {});
    return convert(Id, Wanted, Why);
  }

  // First degree in one depth, or a plain value over such a one: algebra finds the closed form.
  const auto IsSolvable = [&](TermId Lane) {
    const Shape &Each = Plan.Shapes[Lane];
    const bool IsReciprocal = Divides && !Plan.Shapes[Values.operand(Lane, 0)].Leaves &&
                              Plan.Shapes[Values.operand(Lane, 1)].IsLinear;
    return Each.Leaves == 1 && (Each.IsLinear || IsReciprocal) &&
           Values[Each.Leaf].Origin == Values[Own.Leaf].Origin && natural(Each.Leaf) == natural(Own.Leaf) &&
           Values[Each.Leaf].Origin;
  };
  if (allLanes(Id, IsSolvable) &&
      (Current.Width == 1 || (Wanted == Form::Plain && !hasW(natural(Own.Leaf))))) {
    const Cause Reason = Wanted == Form::Plain && !Own.IsLinear ? ForDistance : Why;
    demandLeaves(Id, Reason.Kind == Use::Linearization ? Reason : Cause());
    return act(Id, Step::Rewrite, Wanted, Wanted, Reason);
  }

  const Form Shared = natural(Operands[0]) == Form::Ndc ? Form::Ndc : Form::Depth;
  const auto IsDifference = [&](TermId Lane) {
    return Current.Kind == TermKind::Sub &&
           llvm::all_of(Values.operands(Lane), [&](TermId Part) { return natural(Part) == Shared; });
  };
  const auto SumsToZero = [&](TermId Lane) {
    const Shape &Each = Plan.Shapes[Lane];
    return Each.IsNumeric && std::abs(Each.Slope) <= (Current.Kind <= TermKind::Sub ? 1e-12 : 0) &&
           Each.Offset == 0 && Each.Leaves && natural(Each.Leaf) == Form::Depth;
  };
  const Cause Difference = Wanted == Form::Plain ? Cause{.Kind = Use::Comparison, .Consumer = Id} : Why;
  if (allLanes(Id, IsDifference)) {
    demand(Operands[0], Shared, Difference);
    demand(Operands[1], Shared, Difference);
    return act(Id, IgnoresSign && Shared == Form::Depth ? Step::None : Step::SwapOperands, Form::Plain,
               Wanted, Difference);
  }
  if (allLanes(Id, SumsToZero)) {
    demandLeaves(Id, {});
    return act(Id, IgnoresSign ? Step::None : Step::Negate, Form::Plain, Wanted, Why);
  }
  if (!settleRatioOfDifferences(Id))
    demandOperands(Id, Divides ? ForDistance : Why);
  act(Id, Step::None, Form::Plain, Wanted, Why);
}

} // namespace revz
