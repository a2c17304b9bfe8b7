#pragma once

#include <functional>

namespace revz {

/// How many threads or workers to use, given `-j`. Zero asks for one per core.
unsigned laneCountFor(unsigned Jobs);

/// Calls Work with each index below Count and the number of the lane that it runs on. Lane 0 is the calling
/// thread, and gets index 0. An exception is thrown again here.
void shareOut(size_t Count, unsigned Lanes, const std::function<void(size_t Index, unsigned Lane)> &Work);

} // namespace revz
