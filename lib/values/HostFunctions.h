#pragma once

#include "lib/flow/Program.h"

namespace revz {

/// The host functions in Units that may project, unproject or linearize, and their callers, with callers
/// first.
std::vector<Node> hostFunctionsWithDepth(const Program &Code, const UnitList &Units);

/// Two sets of units whose arithmetic can be solved apart.
struct Sides {
  UnitList Shaders; ///< With the host code that shares functions with them.
  UnitList Host;
};
Sides splitSides(const Program &Code);

} // namespace revz
