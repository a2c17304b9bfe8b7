#include "lib/flow/ReadLog.h"

#include "lib/flow/Graph.h"
#include "lib/source/Hash.h"

namespace revz {

Fact factOf(Lookup Kind, std::string_view Name, std::string_view Path) {
  return factOf(Kind, hashOf(Name), hashOf(Path));
}

// DenseSet keeps the two greatest values for itself.
Fact factOf(Lookup Kind, uint64_t Subject, uint64_t Detail) { return hashOf(Kind, Subject, Detail) >> 1; }

ReadLog::ReadLog(std::span<const Unit> Units, bool HearsShaders)
    : Units(Units), MarksByUnit(Units.size()), HearsShaders(HearsShaders) {}

void ReadLog::mark(const Unit &Owner, uint32_t Id, Marks How) {
  std::vector<Marks> &Own = MarksByUnit[&Owner - Units.data()];
  if (Own.empty())
    Own.resize(Owner.root().id() + 1);
  Own[Id] |= How;
}

void ReadLog::noteIn(const Unit &Code, Lookup Kind, std::string_view Name) {
  if (Listening && (Listening->HearsShaders || !Code.isShader()))
    note(Kind, Name, Code.path());
}

} // namespace revz
