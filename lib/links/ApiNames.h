#pragma once

#include "lib/flow/Graph.h"

namespace revz {

/// Every run needs this of every host unit, so it is worked out once, with the parse.
ApiNames apiNamesIn(const Unit &Host);

} // namespace revz
