#include "lib/project/Lanes.h"

#include <atomic>
#include <future>
#include <llvm/Support/Threading.h>

namespace revz {

unsigned laneCountFor(unsigned Jobs) {
  constexpr unsigned MostLanes = 256;
  return std::min(Jobs ? Jobs : llvm::hardware_concurrency().compute_thread_count(), MostLanes);
}

void shareOut(size_t Count, unsigned Lanes, const std::function<void(size_t, unsigned)> &Work) {
  std::atomic<size_t> Next = Lanes;
  const auto Run = [&](unsigned Lane) {
    for (size_t At = Lane; At < Count; At = Next++)
      Work(At, Lane);
  };
  std::vector<std::future<void>> Others;
  for (unsigned Lane = 1; Lane < std::min<size_t>(Count, Lanes); ++Lane)
    Others.push_back(std::async(std::launch::async, Run, Lane));
  Run(0);
  for (std::future<void> &Other : Others)
    Other.get();
}

} // namespace revz
