#pragma once

#include "lib/project/Project.h"
#include "tools/revz/Commands.h"

namespace revz {

/// Prints the graph and the gaps of the one file in Options.Paths. It is parsed in this process, for the
/// sake of debuggers.
Exit runGraph(const ProjectOptions &Options);

} // namespace revz
