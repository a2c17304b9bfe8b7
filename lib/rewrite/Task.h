#pragma once

#include "lib/flow/Site.h"

namespace revz {

/// A site that a command reports, and what becomes of it.
struct Task : Site {
  bool Pending = false; ///< An earlier migration left it, under a pending mark.
  bool Done = false;    ///< This run's changes include its edits.

  bool isLeft() const { return !Done && Level != Severity::Note; }
  bool spoilsPicture() const { return isLeft() && AffectsPicture; }
};

} // namespace revz
