#pragma once

#include "lib/values/Demands.h"
#include "lib/values/Speller.h"

namespace revz {

/// One place to edit, with everything in its statement that the same use needs.
struct Change {
  TermId Term = 0;
  Action Planned;
  Node At;
  Spelling Spelled;
};

struct SolveOptions {
  bool ExpectsReversed = false;
  bool InfiniteFar = false;
  bool SpacesMayDiffer = false; ///< The scene may be mirrored while the shadow maps are not.
  CommonFacts Given;            ///< From the shaders that are left out.
};

/// Tells a site from others, as long as its file stays the same.
uint64_t identityOf(const Site &Found);

/// Everything that is known about the arithmetic on depth in a program.
class Solution {
public:
  Solution(const Program &Code, const UnitList &Units, const Links &Linked, Sources &Files,
           const SolveOptions &Options);

  Flow Values;
  std::vector<bool> Live;
  ValuePlan Plan;
  std::vector<Change> Changes;
  /// The places whose edits are missing, or are meant to change what is computed.
  std::set<Place> Unchecked;
  /// The sites that the rules have made, by the term that they are about.
  mutable std::vector<std::pair<TermId, uint64_t>> Reported;

private:
  void collectChanges(const Speller &Words, const Links &Linked);
};

} // namespace revz
