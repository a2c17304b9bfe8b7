#pragma once

#include "lib/project/ParserPool.h"

#include <mutex>

namespace revz {

/// The order in which lanes take files. New ones go first, so that they are parsed while the others load, and
/// of those the very large, so that the lanes end together. The lanes take the rest from opposite ends,
/// shaders at one: files side by side share headers and a language, which then only one worker has to get
/// ready.
class Turns {
public:
  /// The Orders are sorted by path.
  Turns(std::span<const ParseOrder> Orders, const std::vector<bool> &IsNew, unsigned Lanes);
  /// The index of an order. Each comes once.
  size_t takeFor(unsigned Lane);

private:
  std::mutex Taking;
  std::deque<size_t> Large, New, Cached;
};

} // namespace revz
