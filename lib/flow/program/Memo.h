#pragma once

#include <string>
#include <unordered_map>

namespace revz {

/// Caches answers. A question that depends on itself sees the default value, which ends the cycle.
template <typename Key, typename Value> class Memo {
public:
  template <typename Function> const Value &get(const Key &Question, Function &&Compute) {
    const auto [Entry, IsNew] = Answers.try_emplace(Question);
    Value &Answer = Entry->second;
    if (IsNew)
      Answer = Compute();
    return Answer;
  }

private:
  std::unordered_map<Key, Value> Answers;
};

} // namespace revz
