// What revz refuses. docs/limits.md states these figures.
#pragma once

#include <cstddef>

namespace revz {

inline constexpr size_t MaxFileMebibytes = 16;
inline constexpr size_t MaxFileBytes = MaxFileMebibytes << 20;

/// The rules walk the graph recursively, in the main process.
inline constexpr size_t MaxNesting = 2000;

/// What a worker may spend on one file.
struct WorkerLimits {
  unsigned Seconds = 60;
  unsigned Mebibytes = 4096;
};

} // namespace revz
