#pragma once

#include "lib/flow/ReadLog.h"

namespace revz {

/// All that some rules have looked at, in terms that survive edits elsewhere.
struct Footprint {
  std::vector<Fact> Facts; ///< Sorted.

  void add(const ReadLog &Log);
  void add(std::span<const Fact> More);
  bool meets(std::span<const Fact> Changed) const;
};

} // namespace revz
