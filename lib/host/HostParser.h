#pragma once

#include "lib/flow/Graph.h"
#include "lib/source/SourceFile.h"

namespace revz {

/// Lowers what is written in one C or C++ file, source or header. Defines are `NAME` or `NAME=VALUE`.
Parsed parseHost(const SourceFile &File, const std::vector<std::string> &Defines, Sources &Files);

} // namespace revz
