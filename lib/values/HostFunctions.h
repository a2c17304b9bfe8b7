#pragma once

#include "lib/flow/Program.h"

namespace revz {

/// The host functions that may project, unproject or linearize, and their callers, with callers first.
std::vector<Node> hostFunctionsWithDepth(const Program &Code);

} // namespace revz
