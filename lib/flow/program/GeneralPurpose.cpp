// Values are followed by declaration, not by object, so a type that the whole program uses would join them
// all.
#include "lib/flow/Origins.h"
#include "lib/flow/program/Resolver.h"

#include <llvm/ADT/STLExtras.h>
#include <unordered_set>

namespace revz {

/// A piece of state that has a purpose stays far below one of these.
static constexpr ptrdiff_t MostReads = 32;
static constexpr size_t MostSpellings = 48;

static bool isWidelyRead(const Program &Code, Node Declaration) {
  if (Declaration.is(Op::Function))
    return std::ssize(Code.callersOf(Declaration)) > MostReads;
  const auto IsRead = [](Node Use) { return !Use.is(Op::Designator) && !assignedTo(Use); };
  return recordAround(Declaration) && llvm::count_if(Code.usesOf(Declaration), IsRead) > MostReads;
}

static bool hasManyOrigins(const Program &Code, Node Declaration) {
  // A field with a purpose may be filled from a store. An accessor is what it gives access to.
  const auto IsOpaque = [&](Node Other) {
    return !Declaration.is(Op::Function) && isWidelyRead(Code, Other);
  };
  std::unordered_set<std::string> Spellings;
  std::unordered_set<Node> Seen{Node(), Declaration};
  for (Nodes Work{Declaration}; !Work.empty() && Spellings.size() <= MostSpellings;) {
    const Node Value = Work.back();
    Work.pop_back();
    if (const std::optional<Nodes> Sources = sourcesOf(Code, Value, IsOpaque)) {
      llvm::copy_if(*Sources, std::back_inserter(Work),
                    [&](Node Source) { return Seen.insert(Source).second; });
      continue;
    }
    std::string Spelling;
    Value.walk([&](Node Part) { Spelling += Part.text(); });
    Spellings.insert(std::move(Spelling));
  }
  return Spellings.size() > MostSpellings;
}

bool Program::isGeneralPurpose(Node Declaration) const {
  if (!Declaration || isLocal(Declaration) || Declaration.unit().isShader())
    return false;
  return Known->GeneralPurpose.get(Declaration, [&] {
    const auto Heard = ReadLog::resume();
    return isWidelyRead(*this, Declaration) && hasManyOrigins(*this, Declaration);
  });
}

} // namespace revz
