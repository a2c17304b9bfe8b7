#pragma once

#include "lib/flow/Graph.h"

#include <algorithm>
#include <llvm/ADT/BitVector.h>
#include <vector>

namespace revz {

/// A bit for each program of the repository.
using ProgramSet = llvm::BitVector;

/// Finds the units of a few programs without a look at those of all the others.
class ProgramIndex {
public:
  void add(const Unit *Added, const ProgramSet &Programs) {
    Members.resize(std::max<size_t>(Members.size(), Programs.size()));
    for (const unsigned Program : Programs.set_bits())
      Members[Program].push_back(Units.size());
    Units.push_back(Added);
  }

  const UnitList &all() const { return Units; }

  /// Those in any of the Programs, in the order of their adding.
  UnitList in(const ProgramSet &Programs) const {
    llvm::BitVector Chosen(Units.size());
    for (const unsigned Program : Programs.set_bits())
      if (Program < Members.size())
        for (const unsigned Member : Members[Program])
          Chosen.set(Member);
    UnitList Found;
    for (const unsigned Member : Chosen.set_bits())
      Found.push_back(Units[Member]);
    return Found;
  }

private:
  UnitList Units;
  std::vector<std::vector<unsigned>> Members;
};

} // namespace revz
