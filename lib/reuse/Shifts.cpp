#include "lib/reuse/Shifts.h"

namespace revz {

void eachSpan(Site &Found, llvm::function_ref<void(Span &)> Visit) {
  Visit(Found.Where);
  for (Reason &Step : Found.Because)
    Visit(Step.Where);
  for (Edit &Change : Found.Edits) {
    Visit(Change.Where);
    for (Piece &Part : Change.Pieces)
      if (Span *Copied = std::get_if<Span>(&Part))
        Visit(*Copied);
  }
}

void eachSpan(Reason &Found, llvm::function_ref<void(Span &)> Visit) { Visit(Found.Where); }

void eachSpan(Gap &Found, llvm::function_ref<void(Span &)> Visit) { Visit(Found.Where); }

void eachSpan(Camera &Found, llvm::function_ref<void(Span &)> Visit) {
  Visit(Found.Where);
  Visit(Found.FormatAt);
}

void Shifts::add(const Span &Old, uint32_t NewBegin) {
  if (const auto File = ByFile.find(Old.Path); File != ByFile.end())
    if (Stretch &Known = File->second[Old.Begin]; Old.End > Known.OldEnd)
      Known = {Old.End, NewBegin};
}

bool Shifts::move(Span &Where) const {
  const auto File = ByFile.find(Where.Path);
  if (File == ByFile.end() || Where.End == 0)
    return true;
  const auto After = File->second.upper_bound(Where.Begin);
  if (After == File->second.begin() || std::prev(After)->second.OldEnd < Where.End)
    return false;
  const auto &[OldBegin, Kept] = *std::prev(After);
  Where.Begin += Kept.NewBegin - OldBegin;
  Where.End += Kept.NewBegin - OldBegin;
  return true;
}

} // namespace revz
