#pragma once

#include "lib/flow/Graph.h"
#include "lib/source/SourceFile.h"

namespace revz {

/// Lowers the shaders that a C or C++ file holds in string literals. Each unit is labelled with the
/// variable that holds it, and its ranges lie in Host. Quick if the file holds none.
Parsed parseStringShaders(const SourceFile &Host, Sources &Files);

} // namespace revz
