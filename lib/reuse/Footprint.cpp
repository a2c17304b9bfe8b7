#include "lib/reuse/Footprint.h"

#include "lib/reuse/Declarations.h"

#include <algorithm>

namespace revz {

static void addScope(Node Scope, uint64_t Key, std::span<const ReadLog::Marks> Marks,
                     std::vector<Fact> &Found) {
  for (unsigned Listed = 1; Listed < ReadLog::Read; Listed <<= 1)
    if (Marks[Scope.id()] & Listed)
      Found.push_back(factOf(Lookup::Members, Key, Listed));
  for (const Node Member : Scope) {
    if (!Marks[Member.id()])
      continue;
    if (isScope(Member))
      addScope(Member, keyOf(Member, Key), Marks, Found);
    else if (const Node Body = bodyOf(Member); Body && Marks[Body.id()])
      Found.push_back(factOf(Lookup::Body, keyOf(Member, Key)));
  }
}

void Footprint::add(const ReadLog &Log) {
  const auto Unheard = ReadLog::pause();
  std::vector<Fact> Found(Log.Lookups.begin(), Log.Lookups.end());
  for (size_t At = 0; At < Log.Units.size(); ++At) {
    const Unit &Code = Log.Units[At];
    std::vector<ReadLog::Marks> Marks = Log.MarksByUnit[At];
    if (Marks.empty())
      continue;
    // A node's id is below its parent's.
    for (uint32_t Id = 1; Id < Marks.size(); ++Id)
      if (Marks[Id])
        Marks[Node(&Code, Id).parent().id()] |= ReadLog::Read;
    addScope(Code.root(), keyOf(Code), Marks, Found);
  }
  add(Found);
}

void Footprint::add(std::span<const Fact> More) {
  std::vector<Fact> Sorted(More.begin(), More.end()), Both;
  std::ranges::sort(Sorted);
  std::ranges::set_union(Facts, Sorted, std::back_inserter(Both));
  Both.erase(std::unique(Both.begin(), Both.end()), Both.end());
  Facts = std::move(Both);
}

bool Footprint::meets(std::span<const Fact> Changed) const {
  return std::ranges::any_of(Changed, [&](Fact Each) { return std::ranges::binary_search(Facts, Each); });
}

} // namespace revz
