#include "lib/values/Demands.h"

#include <bit>
#include <llvm/ADT/STLExtras.h>

namespace revz {

static constexpr uint16_t FormBits = 127;
static constexpr uint16_t bitOf(Form Of) { return 1 << static_cast<unsigned>(Of); }
static Form lastFormIn(uint16_t Bits) {
  return static_cast<Form>(std::bit_width(static_cast<unsigned>(Bits & FormBits)) - 1);
}

Place placeOf(const Term &Evaluated) {
  const Node At = Evaluated.Origin;
  const Range &Bytes = At.has(Inexact) ? At.data().Token : At.data().Whole;
  return {At ? At.unit().string(Bytes.File) : std::string_view(), Bytes.Begin, Bytes.End, Evaluated.Lane,
          Evaluated.Kind};
}

void Demands::restart(llvm::ArrayRef<TermId> Terms) {
  for (const TermId Id : Terms)
    Wants[Id] = {};
  Causes.resize(1);
  Changed = false;
}

void Demands::demandBits(TermId Id, Bits Added, const Cause &Why) {
  Want &Own = Wants[Id];
  const bool Mirrors = (Added & FormBits & ~bitOf(Form::Plain)) != 0;
  if ((Why.Kind != Use::Arithmetic || Why.IsGuess || Mirrors) &&
      (!Own.Why || (Mirrors && !(Own.Forms & Added)))) {
    Own.Why = static_cast<uint32_t>(Causes.size());
    Causes.push_back(Why);
  }
  Own.Forms |= Added;
}

void Demands::demand(TermId Id, Form Wanted, const Cause &Why) { demandBits(Id, bitOf(Wanted), Why); }

/// What a plain value is made of only matters to the cause if it could be depth.
void Demands::demandOperands(TermId Id, const Cause &Why) {
  const bool IsTelling = Why.Kind == Use::Linearization || Why.Kind == Use::Escape;
  for (const TermId Operand : Values.operands(Id))
    demand(Operand, Form::Plain, IsTelling && Values[Operand].Carries ? Why : Cause());
}

void Demands::vote(TermId Id, Bits Forms, const Cause &Why) {
  demandBits(Id, AsStored, Why);
  Wants[Id].Votes |= Forms;
}

void Demands::act(TermId Id, Step Core, Form From, Form To, Cause Why) {
  if (Core == Step::None && From == To)
    return;
  if (const SourceId Own = Plan.Shapes[Id].From; Own && (Plan.Shapes[Id].Leaves || !Why.From))
    Why.From = Own;
  Plan.Actions[Id] = {Core, From, To, Why,
                      std::popcount(static_cast<unsigned>(Wants[Id].Forms & FormBits)) > 1};
}

void Demands::convert(TermId Id, Form Wanted, const Cause &Why) {
  if (Plan.Shapes[Id].Adapts && Wanted != Form::Plain)
    act(Id, Step::Keep, Wanted, Wanted, {.Kind = Why.Kind, .At = Why.At, .From = Plan.Shapes[Id].From});
  else
    act(Id, Step::None, natural(Id), Wanted, Why);
}

void Demands::demandClipZ(TermId Z, TermId W, ClipRange Range, Cause Why) {
  Why.W = W;
  const bool WithW = W && !isUnitW(Values, W);
  demand(Z, formOf(WithW, Range == ClipRange::MinusOneToOne), Why);
}

void Demands::start(const Sink &At, std::optional<ClipRange> PositionRange) {
  const Lanes &Given = At.Values;
  const auto Caused = [&](Use Kind) { return Cause{.Kind = Kind, .At = &At}; };
  if (At.Kind == SinkKind::Depth || At.Kind == SinkKind::Window || At.Kind == SinkKind::Reference) {
    const Use Kind = At.Kind == SinkKind::Depth    ? Use::DepthWrite
                     : At.Kind == SinkKind::Window ? Use::Unprojection
                                                   : Use::ShadowReference;
    demandClipZ(Given[0], Given.size() > 1 ? Given[1] : 0, ClipRange::ZeroToOne, Caused(Kind));
    if (Given.size() > 1)
      demand(Given[1], Form::Plain);
    return;
  }
  if (At.Kind == SinkKind::Engine || At.Kind == SinkKind::EngineDepth) {
    for (const TermId Id : Given)
      demandBits(Id, AsStored, {});
    return;
  }
  // Depth that is shown as grey is a picture of it, not a copy.
  const bool IsGrey = At.Kind == SinkKind::Colour && Given.size() >= 3 &&
                      Values.strip(Given[0]) == Values.strip(Given[1]) &&
                      Values.strip(Given[1]) == Values.strip(Given[2]) &&
                      (Given.size() == 3 || Values.strip(Given[3]) != Values.strip(Given[0]));
  const bool Returns = At.Kind == SinkKind::Escape && At.Origin.is(Op::Function);
  const bool Stores = At.Kind == SinkKind::Memory || At.Kind == SinkKind::Varying || Returns ||
                      (At.Kind == SinkKind::Colour && !IsGrey) ||
                      (At.Kind == SinkKind::Escape && !At.Origin.is(Op::Call));
  for (const auto &[Lane, Id] : llvm::enumerate(Given)) {
    const bool KeepsW = Given.size() >= 4 && (At.Kind != SinkKind::Colour);
    if (At.Kind == SinkKind::Position && Lane == 2) {
      if (PositionRange || natural(Id) != Form::Plain)
        demandClipZ(
            Id, Given[3],
            PositionRange.value_or(isHalved(natural(Id)) ? ClipRange::MinusOneToOne : ClipRange::ZeroToOne),
            Caused(Use::Position));
    } else if (hasW(natural(Id)) && !KeepsW && Values[Id].Width != 4) {
      demand(Id, Form::Plain);
    } else if (Stores && (At.Kind == SinkKind::Varying || natural(Id) != Form::Plain)) {
      demandBits(Id, AsStored, {});
      if (natural(Id) != Form::Plain && !hasW(natural(Id)) && !Values.sourceOf(Values.strip(Id)).IsClip)
        Plan.Copies.emplace(Id, &At);
    } else if (hasW(natural(Id)) && At.Kind == SinkKind::Escape) {
      demandBits(Id, AsStored, {});
    } else {
      demand(Id, Form::Plain,
             At.Kind == SinkKind::Escape && Values[Id].Carries ? Caused(Use::Escape) : Cause());
    }
  }
}

bool Demands::isPromotable(TermId Define, const Cause &Why) const {
  const TermId Value = Values.operand(Define, 0), Root = Values.strip(Value);
  const Node Variable = Values[Define].Origin;
  if (Limits.Unpromotable.contains(placeOf(Values[Value])) || !Values[Value].Origin)
    return false;
  // A lambda that was never called may read it too.
  bool IsCaptured = false;
  if (Variable.is(Op::Var) && !Variable.unit().isShader())
    for (const Node Use : Variable.unit().named(Variable.text()))
      IsCaptured |= Use.enclosing(Op::Lambda) != Variable.enclosing(Op::Lambda) &&
                    Use.enclosing(Op::Function) == Variable.enclosing(Op::Function);
  if (IsCaptured)
    return false;
  if (Values[Root].Kind == TermKind::Constant || (Why.W && Root == Values.strip(Why.W)))
    return true;
  // A component that is written out by itself is easier to edit than the vector.
  const bool SetsLane = Variable.is(Op::Assign) && Variable[0].is(Op::Member, "z");
  if (Values[Value].Width == 1 && (SetsLane || Values[Value].Origin.parent().is(Op::List) ||
                                   (Values[Define].Width > 1 && Values[Value].Origin.parent() != Variable)))
    return true;
  if (Values[Root].Kind == TermKind::Choice)
    return Values[Value].Origin.is(Op::Select) || Values[Value].Kind == TermKind::Read;
  // A formula is best mirrored where it is written.
  return Variable.is(Op::Return) || (Values[Root].Kind == TermKind::Div && Values[Root].Width == 1 &&
                                     Values[Values.operand(Root, 1)].isArithmetic());
}

void Demands::settleDefine(TermId Id, Bits Forced, const Cause &Why) {
  const Want Own = Wants[Id];
  Form Held = natural(Id);
  if (Limits.Isolated[Id])
    Held = Form::Plain;
  else if (Forced)
    Held = lastFormIn(Forced);
  else if (std::has_single_bit(Own.Votes) && Own.Votes != bitOf(Held)) {
    const Form Voted = lastFormIn(Own.Votes);
    // A clip z that is stored without its w can only be turned back while that is at hand.
    if (Held == Form::Plain ? !isOffset(Voted) && isPromotable(Id, Why)
                            : hasW(Held) && Voted == Form::Plain && Values[Id].Width == 1)
      Held = Voted;
  }
  if (Held != natural(Id)) {
    Stored[Id] = {Held, Why};
    Changed = true;
  }
  if (std::popcount(Forced) > 1)
    demandBits(Values.operand(Id, 0), Forced, Why);
  const auto Promoted = Stored.find(Id);
  demand(Values.operand(Id, 0), Held, Promoted == Stored.end() ? Why : Promoted->second.Why);
}

void Demands::settleChoice(TermId Id, Bits Forced, Cause Why) {
  demand(Values.operand(Id, 0), Form::Plain);
  const llvm::ArrayRef<TermId> Arms = Values.operands(Id).drop_front();
  const Bits Votes = Wants[Id].Votes;
  // Where some arms hold depth and all uses want it, the other arms follow.
  if (!Forced && natural(Id) == Form::Plain && llvm::any_of(Arms, [&](TermId Arm) {
        return natural(Arm) != Form::Plain && Votes == bitOf(natural(Arm));
      })) {
    Stored[Id] = {lastFormIn(Votes), Why};
    Changed = true;
    Forced = Votes;
  }
  const TermId Alike = Values.strip(Why.W);
  for (const auto &[Index, Chosen] : llvm::enumerate(Arms)) {
    if (Values[Alike].Kind == TermKind::Choice && Values.operand(Alike, 0) == Values.operand(Id, 0))
      Why.W = Values.operand(Alike, Index + 1);
    // An arm that was never written has no text to edit.
    if (Values[Chosen].Kind == TermKind::Lane && Values.sourceOf(Chosen).Kind == SourceKind::Uniform)
      continue;
    if (Forced) {
      demandBits(Chosen, Forced, Why);
    } else if (natural(Id) == natural(Chosen)) {
      vote(Chosen, Votes, Why);
    } else if (natural(Id) == Form::Plain) {
      // A texel may be depth in one branch and something else in the other.
      demand(Chosen, Form::Plain,
             {.IsGuess = Values.Sources[Plan.Shapes[Chosen].From].Kind == SourceKind::Fetch &&
                         Values[Chosen].Width > 1});
    } else {
      Cause Matched = Why.Kind == Use::Arithmetic ? Cause{.Kind = Use::Comparison, .Consumer = Id} : Why;
      Matched.From = Plan.Shapes[Id].From;
      demand(Chosen, natural(Id), Matched);
    }
  }
}

void Demands::settleSource(TermId Id) {
  const Source &From = Values.sourceOf(Id);
  const size_t Z = From.depthOperand();
  for (const auto &[Index, Operand] : llvm::enumerate(From.Operands))
    if (From.TakesDepth && Index == Z)
      demandClipZ(Operand, Z + 1 < From.Operands.size() ? From.Operands[Z + 1] : 0,
                  natural(Operand) == Form::Plain ? From.OperandRange
                  : isHalved(natural(Operand))    ? ClipRange::MinusOneToOne
                                                  : ClipRange::ZeroToOne,
                  {.Kind = Use::Unprojection, .Consumer = Id, .From = Values[Id].From});
    else
      demand(Operand, Form::Plain);
}

void Demands::settleComparison(TermId Id) {
  const TermId A = Values.operand(Id, 0), B = Values.operand(Id, 1);
  const TermId Deep = natural(A) != Form::Plain ? A : B;
  if (!Plan.Shapes[Id].From)
    return demandOperands(Id, {});
  const Cause Why{.Kind = Use::Comparison, .Consumer = Id, .From = Plan.Shapes[Deep].From, .Peer = Deep};
  demand(A, natural(Deep), Why);
  demand(B, natural(Deep), Why);
  act(Id, Step::FlipComparison, Form::Plain, Form::Plain, Why);
}

/// min, max, clamp and mix, which pick among their operands.
void Demands::settleSelection(TermId Id, Form Wanted, const Cause &Why) {
  const TermKind Kind = Values[Id].Kind;
  const llvm::ArrayRef<TermId> Operands = Values.operands(Id);
  const Form Own = natural(Id);
  if (Own == Form::Plain) {
    const bool ByDepth = Kind == TermKind::Mix && allLanes(Id, [&](TermId Lane) {
                           return natural(Values.operand(Lane, 2)) == Form::Depth;
                         });
    for (const auto &[Index, Operand] : llvm::enumerate(Operands))
      demand(Operand, ByDepth && Index == 2 ? Form::Depth : Form::Plain);
    if (ByDepth)
      act(Id, Step::SwapEnds, Own, Wanted,
          {.Kind = Use::Linearization, .Consumer = Id, .From = Plan.Shapes[Operands[2]].From});
    else
      convert(Id, Wanted, Why);
    return;
  }
  const TermId Deep = *llvm::find_if(Operands, [&](TermId Operand) { return natural(Operand) == Own; });
  const Cause Inner{.Kind = Kind == TermKind::Mix ? Use::Arithmetic : Use::Reduction,
                    .Consumer = Id,
                    .From = Plan.Shapes[Id].From,
                    .Peer = Deep};
  const bool IsWholeRange =
      Kind == TermKind::Clamp && Own == Form::Depth &&
      (Operands.size() == 1 || (Values.constant(Operands[1]) == 0.0 && Values.constant(Operands[2]) == 1.0));
  for (const auto &[Index, Operand] : llvm::enumerate(Operands))
    demand(Operand, (IsWholeRange && Index) || (Kind == TermKind::Mix && Index == 2) ? Form::Plain : Own,
           Inner);
  const Step Core = Kind == TermKind::Mix || IsWholeRange ? Step::None
                    : Kind == TermKind::Clamp             ? Step::SwapBounds
                                                          : Step::FlipExtreme;
  act(Id, Core, Own, Wanted, Core == Step::None ? Why : Inner);
}

bool Demands::allLanes(TermId Id, llvm::function_ref<bool(TermId)> Test) const {
  const TermId First = Id - Values[Id].Lane;
  for (TermId Lane = First; Lane < First + Values[Id].Width; ++Lane)
    if (Live[Lane] && !Test(Lane))
      return false;
  return true;
}

void Demands::settle(TermId Id) {
  const Want Own = Wants[Id];
  if (!Own.Forms)
    return;
  const Term &Current = Values[Id];
  const Cause Why = Causes[Own.Why];
  // One number in all four lanes of a position throws the vertex away, whatever its depth.
  if (Current.Kind == TermKind::Constant && Why.Kind == Use::Position && Values.strip(Why.W) == Id &&
      Current.Number != 1)
    return;
  const bool IgnoresSign = (Own.Forms & ~AsStored) == AnySign;
  const Bits Forced = (Own.Forms & FormBits) | (Own.Forms & AnySign ? bitOf(Form::Plain) : 0);
  const Form Wanted = Forced ? lastFormIn(Forced) : natural(Id);
  // The middle of the range is its own mirror.
  if (Current.Kind == TermKind::Constant && Current.Number == 0.5 && Wanted == Form::Depth)
    return;
  if (Current.isArithmetic()) {
    if (!Forced && (Own.Forms & AsWritten) && natural(Id) == Form::Plain)
      for (const TermId Operand : Values.operands(Id))
        demandBits(Operand, AsWritten, {});
    else
      settleArithmetic(Id, Wanted, IgnoresSign, Why);
    return;
  }
  switch (Current.Kind) {
  case TermKind::Define:
    return settleDefine(Id, Forced, Why);
  case TermKind::Choice:
    return settleChoice(Id, Forced, Why);
  case TermKind::Read:
    vote(Values.operand(Id, 0), bitOf(Wanted), Why);
    return convert(Id, Wanted, Why);
  case TermKind::Bits:
    return demand(Values.operand(Id, 0), Wanted, Why);
  case TermKind::Compare:
    settleComparison(Id);
    return Wanted == Form::Plain ? void() : convert(Id, Wanted, Why);
  case TermKind::Min:
  case TermKind::Max:
  case TermKind::Clamp:
  case TermKind::Mix:
    return settleSelection(Id, Wanted, Why);
  case TermKind::Abs:
    demandBits(Values.operand(Id, 0), AnySign, {});
    break;
  case TermKind::Derivative:
    if (const TermId Operand = Values.operand(Id, 0); natural(Operand) == Form::Depth && Current.Width == 1) {
      demand(Operand, Form::Depth);
      return act(Id, IgnoresSign ? Step::None : Step::Negate, Form::Plain, Wanted,
                 {.From = Plan.Shapes[Operand].From});
    }
    demandOperands(Id, {});
    break;
  case TermKind::Lane:
    settleSource(Id);
    break;
  default:
    demandOperands(Id, {});
  }
  convert(Id, Wanted, Why);
}

} // namespace revz
