#include "lib/project/Turns.h"

#include <algorithm>

namespace revz {

Turns::Turns(std::span<const ParseOrder> Orders, const std::vector<bool> &IsNew, unsigned Lanes) {
  // Large is more than this part of a lane's work.
  constexpr size_t Parts = 32;
  size_t Work = 0;
  for (size_t At = 0; At < Orders.size(); ++At)
    Work += IsNew[At] ? Orders[At].Size : 0;
  for (const bool Shaders : {true, false})
    for (size_t At = 0; At < Orders.size(); ++At)
      if (Orders[At].IsShader == Shaders)
        (!IsNew[At] ? Cached : Orders[At].Size > Work / (Parts * Lanes) ? Large : New).push_back(At);
  std::ranges::sort(Large, std::greater(), [&](size_t At) { return Orders[At].Size; });
}

size_t Turns::takeFor(unsigned Lane) {
  const std::lock_guard Lock(Taking);
  std::deque<size_t> &From = !Large.empty() ? Large : !New.empty() ? New : Cached;
  const bool TakesLast = Lane % 2 == 1 && &From != &Large;
  const size_t At = TakesLast ? From.back() : From.front();
  TakesLast ? From.pop_back() : From.pop_front();
  return At;
}

} // namespace revz
