#pragma once

#include <algorithm>
#include <llvm/ADT/BitVector.h>
#include <vector>

namespace revz {

/// A bit for each program of the repository.
using ProgramSet = llvm::BitVector;

/// Finds the items of a few programs without a look at those of all the others.
template <typename Item> class ProgramIndex {
public:
  void add(Item Added, const ProgramSet &Programs) {
    Members.resize(std::max<size_t>(Members.size(), Programs.size()));
    for (const unsigned Program : Programs.set_bits())
      Members[Program].push_back(Items.size());
    Items.push_back(Added);
  }

  const std::vector<Item> &all() const { return Items; }

  /// Those in any of the Programs, in the order of their adding.
  std::vector<Item> in(const ProgramSet &Programs) const {
    llvm::BitVector Chosen(Items.size());
    for (const unsigned Program : Programs.set_bits())
      if (Program < Members.size())
        for (const unsigned Member : Members[Program])
          Chosen.set(Member);
    std::vector<Item> Found;
    for (const unsigned Member : Chosen.set_bits())
      Found.push_back(Items[Member]);
    return Found;
  }

private:
  std::vector<Item> Items;
  std::vector<std::vector<unsigned>> Members;
};

} // namespace revz
