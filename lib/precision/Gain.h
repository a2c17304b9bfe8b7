// What a migration does for a camera.
#pragma once

#include "lib/precision/Camera.h"
#include "lib/rewrite/Task.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <span>

namespace revz {

struct Gain {
  const Camera *Of = nullptr;
  Scheme After;
  /// Why After is not reversed float, as a clause. Empty if it is.
  std::string Blocker;
};

using Locator = llvm::function_ref<std::string(const Span &)>;

/// With the tasks that are done. The camera with the widest range is first.
std::vector<Gain> gainsOf(std::span<const Camera> Cameras, std::span<const Task> Tasks, bool InfiniteFar,
                          Locator Locate);

/// One sentence for a migration's summary, from at least one gain.
std::string summaryOf(std::span<const Gain> Gains);

} // namespace revz
