#pragma once

#include "lib/values/Speller.h"

namespace revz {

/// One place to edit, with everything in its statement that the same use needs.
struct Change {
  TermId Term = 0;
  Action Planned;
  Node Place;
  Spelling Spelled;
};

struct SolveOptions {
  bool ExpectsReversed = false;
  bool InfiniteFar = false;
};

/// Everything that is known about the arithmetic on depth in a program.
class Solution {
public:
  Solution(const Program &Code, const Links &Linked, Sources &Files, SolveOptions Options);

  Flow Values;
  std::vector<bool> Live;
  MirrorPlan Plan;
  std::vector<Change> Changes;

private:
  void collectChanges(const Speller &Words);
};

} // namespace revz
