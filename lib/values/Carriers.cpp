#include "lib/values/Carriers.h"

#include <cmath>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace revz {

static constexpr size_t MaxSteps = 160;

bool isW(const Flow &Values, TermId Id) {
  for (size_t Step = 0; Step < 8; ++Step) {
    Id = Values.strip(Id);
    const Term &Current = Values[Id];
    if (Current.Kind == TermKind::Lane)
      return Current.Lane == 3 && Values.sourceOf(Id).Kind != SourceKind::Fetch;
    const bool IsGuarded =
        Current.Kind == TermKind::Add && std::abs(Values.constant(Values.operand(Id, 1)).value_or(1)) < 1e-2;
    if (Current.Kind != TermKind::Choice && Current.Kind != TermKind::Max && Current.Kind != TermKind::Mix &&
        Current.Kind != TermKind::Abs && !IsGuarded &&
        !(Current.isArithmetic() && Current.Width == 4 && Current.Lane == 3))
      return false;
    if (Current.isArithmetic() && !IsGuarded)
      return Current.Kind != TermKind::Div;
    const bool FirstIsValue = Current.Kind != TermKind::Choice && !Values.constant(Values.operand(Id, 0));
    Id = Values.operand(Id, FirstIsValue || Current.OperandCount == 1 ? 0 : 1);
  }
  return false;
}

static bool isReciprocalOfW(const Flow &Values, TermId Id) {
  Id = Values.strip(Id);
  return Values[Id].Kind == TermKind::Div && Values.constant(Values.operand(Id, 0)) == 1.0 &&
         isW(Values, Values.operand(Id, 1));
}

static llvm::SmallVector<Carrier, 4> search(const Flow &Values, TermId Start, bool AnyFactor) {
  llvm::SmallVector<Carrier, 4> Found;
  llvm::SmallVector<Carrier, 16> Pending{{Start}};
  llvm::SmallDenseSet<TermId, 32> Seen;
  while (!Pending.empty() && Seen.size() < MaxSteps) {
    const Carrier At = Pending.pop_back_val();
    const Term &Current = Values[At.Lane];
    if (Current.Kind == TermKind::Lane) {
      Found.push_back(At);
      continue;
    }
    if (!Seen.insert(At.Lane).second)
      continue;
    const llvm::ArrayRef<TermId> Operands = Values.operands(At.Lane);
    const auto Follow = [&](size_t Index, bool Divides = false, bool Scales = false,
                            bool Complements = false) {
      Pending.push_back(
          {Operands[Index], At.Divided || Divides, At.Scaled || Scales, At.Complemented != Complements});
    };
    switch (Current.Kind) {
    case TermKind::Define:
    case TermKind::Read:
    case TermKind::Bits:
    case TermKind::Clamp:
      Follow(0);
      break;
    case TermKind::Choice:
      Follow(1);
      Follow(2);
      break;
    case TermKind::Mix:
    case TermKind::Min:
    case TermKind::Max:
    case TermKind::Add:
      for (size_t Index = 0; Index < (Current.Kind == TermKind::Mix && !AnyFactor ? 2 : Operands.size());
           ++Index)
        Follow(Index);
      break;
    case TermKind::Sub:
      Follow(0);
      if (const bool Complements = Values.constant(Operands[0]) == 1.0; Complements || AnyFactor)
        Follow(1, false, false, Complements);
      break;
    case TermKind::Neg:
      if (AnyFactor)
        Follow(0);
      break;
    case TermKind::Mul:
      for (size_t Index = 0; Index < 2; ++Index)
        // `stored * w > z` is `stored > z / w`.
        if (isReciprocalOfW(Values, Operands[1 - Index]) ||
            (Values.sourceOf(Values.strip(Operands[Index])).Kind == SourceKind::Fetch &&
             isW(Values, Operands[1 - Index])))
          Follow(Index, true);
        else if (Current.Width == 4 && Current.Lane >= 2 &&
                 Values.operand(At.Lane - 1, 1 - Index) == Operands[1 - Index] &&
                 !Values.constant(Operands[1 - Index]))
          Follow(Index);
        else if (const std::optional<double> Factor = Values.constant(Operands[1 - Index]);
                 Factor || AnyFactor)
          Follow(Index, false, Factor != 1.0);
      break;
    case TermKind::Div:
      if (isW(Values, Operands[1]))
        Follow(0, true);
      else if (Values.constant(Operands[1]) || AnyFactor)
        Follow(0, false, Values.constant(Operands[1]) != 1.0);
      break;
    default:
      break;
    }
  }
  return Found;
}

llvm::SmallVector<Carrier, 4> carriersOf(const Flow &Values, TermId Id) { return search(Values, Id, false); }
llvm::SmallVector<Carrier, 4> factorsOf(const Flow &Values, TermId Id) { return search(Values, Id, true); }

} // namespace revz
