// Code that serves both depth conventions, and picks one with a flag or macro.
#pragma once

#include "lib/flow/Graph.h"

namespace revz {

/// One arm of an `#if`, `if` or `?:`.
struct Arm {
  Span Choice; ///< Identifies the whole conditional, so it is the same for its other arms.
  bool IsFirst = true;
  bool IsPreprocessor = false;
  std::string Flag;            ///< The name in the condition, if it speaks of reversed depth.
  bool IsTakenWhenSet = false; ///< Whether Flag selects this arm.
  std::vector<std::string_view>
      Calls; ///< What it calls, sorted. Two arms that only differ in convention agree.
};

/// Whether a name speaks of reversed depth: `reverseZ`, `USE_INVERTED_DEPTH`, `isReversed`.
bool isConventionFlag(std::string_view Name);

/// The arms that hold Where, which is in a file of this unit, innermost first.
std::vector<Arm> armsAround(const Unit &Code, const Span &Where);

} // namespace revz
