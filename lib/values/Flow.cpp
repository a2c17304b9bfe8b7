#include "lib/values/Flow.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace revz {

std::optional<double> Flow::constant(TermId Id) const {
  const Term &Stripped = Terms[strip(Id)];
  return Id && Stripped.Kind == TermKind::Constant ? std::optional(Stripped.Number) : std::nullopt;
}

bool Flow::dependsOn(TermId Id, llvm::function_ref<bool(TermId)> Test) const {
  llvm::SmallDenseSet<TermId, 64> Seen{Id};
  llvm::SmallVector<TermId, 32> Pending{Id};
  while (!Pending.empty()) {
    const TermId Next = Pending.pop_back_val();
    if (Test(Next))
      return true;
    for (const TermId Operand : operands(Next))
      if (Seen.insert(Operand).second)
        Pending.push_back(Operand);
  }
  return false;
}

std::vector<bool> Flow::liveTerms() const {
  std::vector<bool> Live(size());
  for (const Sink &Use : Sinks)
    for (const TermId Value : Use.Values)
      Live[Value] = true;
  for (TermId Id = size() - 1; Id; --Id)
    if (Live[Id])
      for (const TermId Operand : Terms[Id].Kind == TermKind::Lane ? sourceOf(Id).Operands : operands(Id))
        Live[Operand] = true;
  return Live;
}

TermId Flow::add(Term New, llvm::ArrayRef<TermId> NewOperands) {
  New.EntryId = static_cast<uint32_t>(Entries.size() - 1);
  New.FirstOperand = static_cast<uint32_t>(Operands.size());
  New.OperandCount = static_cast<uint32_t>(NewOperands.size());
  New.Stripped = New.Kind == TermKind::Define || New.Kind == TermKind::Read ? strip(NewOperands[0]) : size();
  if (New.Kind < TermKind::Function && New.Kind != TermKind::Compare)
    New.Carries |= llvm::any_of(NewOperands, [&](TermId Operand) { return Terms[Operand].Carries; });
  Operands.insert(Operands.end(), NewOperands.begin(), NewOperands.end());
  Terms.push_back(New);
  return size() - 1;
}

SourceId Flow::add(Source New) {
  const auto Id = static_cast<SourceId>(Sources.size());
  New.First = size();
  for (uint8_t Lane = 0; Lane < New.Width; ++Lane) {
    const bool Scalar =
        (New.Kind == SourceKind::Parameter || New.Kind == SourceKind::Foreign) && New.Width == 1;
    const bool Fetched = New.Kind == SourceKind::Fetch && !New.Compares;
    const bool Carries = Scalar || Fetched || Lane == 2 || ((New.DepthLanes >> Lane) & 1);
    add({.Kind = TermKind::Lane,
         .Lane = Lane,
         .Width = New.Width,
         .Carries = Carries,
         .From = Id,
         .Origin = New.Origin});
  }
  Sources.push_back(std::move(New));
  return Id;
}

} // namespace revz
