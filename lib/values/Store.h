#pragma once

#include "lib/values/Value.h"

#include <map>

namespace revz {

/// The variables of an evaluation. Writes are logged, so that a branch can be run and taken back.
class Store {
public:
  using Slot = uint32_t;
  using Changes = std::map<Slot, Value>;

  Slot create(Value Initial) {
    Values.push_back(std::move(Initial));
    return size() - 1;
  }
  Slot size() const { return static_cast<Slot>(Values.size()); }
  const Value &operator[](Slot Id) const { return Values[Id]; }
  void write(Slot Id, Value New) { Log.emplace_back(Id, std::exchange(Values[Id], std::move(New))); }

  size_t mark() const { return Log.size(); }

  /// The present values of the slots that were written since Mark and that Wanted accepts.
  Changes changesSince(size_t Mark, llvm::function_ref<bool(Slot)> Wanted) const {
    Changes Found;
    for (size_t At = Mark; At < Log.size(); ++At)
      if (Wanted(Log[At].first))
        Found.try_emplace(Log[At].first, Values[Log[At].first]);
    return Found;
  }

  void undoTo(size_t Mark) {
    for (; Log.size() > Mark; Log.pop_back())
      Values[Log.back().first] = std::move(Log.back().second);
  }

private:
  std::vector<Value> Values;
  std::vector<std::pair<Slot, Value>> Log;
};

} // namespace revz
