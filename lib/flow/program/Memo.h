#pragma once

#include "lib/flow/Graph.h"

#include <deque>
#include <llvm/ADT/DenseMap.h>
#include <string>
#include <unordered_map>

namespace revz {

/// Caches answers. A question that depends on itself sees the default value, which ends the cycle.
template <typename Key, typename Value> class Memo {
public:
  Memo() = default;
  /// A copy works its answers out for itself.
  Memo(const Memo &) {}

  template <typename Function> const Value &get(const Key &Question, Function &&Compute) {
    Value *&Known = slotOf(Question);
    if (Known)
      return *Known;
    Value &Answer = *(Known = &Answers.emplace_back());
    Answer = Compute();
    return Answer;
  }

private:
  Value *&slotOf(const Key &Question) {
    if constexpr (std::is_same_v<Key, Node>)
      return Slots[&Question.data()];
    else
      return Slots[Question];
  }

  std::deque<Value> Answers;
  std::conditional_t<std::is_same_v<Key, Node>, llvm::DenseMap<const NodeData *, Value *>,
                     std::unordered_map<Key, Value *>>
      Slots;
};

} // namespace revz
