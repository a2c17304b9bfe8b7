#pragma once

#include "lib/source/SourceFile.h"

namespace revz::host {

struct Scan;

/// A scan without the code. It is made once, and lives as long as the calling thread.
const Scan &directivesOf(const SourceFile &Header);

/// A hash of all directives, and of where the first Placed of them stand.
uint64_t digestOfDirectives(const SourceFile &Header, uint32_t Placed);

} // namespace revz::host
