#pragma once

#include "lib/flow/Program.h"
#include "lib/reuse/Footprint.h"
#include "lib/reuse/Shifts.h"

#include <set>

namespace revz {

/// How the project differs from what an earlier run saw.
struct Difference {
  /// The lookups that may now have another answer.
  std::vector<Fact> OnHost, InShaders;
  /// What it took to find that out. A result that is kept rests on this from now on.
  Footprint Premises;
  /// The files with a shader that was parsed again.
  std::set<std::string> Shaders;
  /// The units in which a declaration has changed.
  std::set<const Unit *> Edited;
  Shifts Moved;

  /// New is a unit of Code, and Old its earlier version.
  void add(const Unit &Old, const Unit &New, const Program &Code);
};

} // namespace revz
