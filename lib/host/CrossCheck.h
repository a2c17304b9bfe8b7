// Makes sure that no depth logic drops out between the file and its graph in silence.
#pragma once

#include "lib/host/Expansion.h"
#include "lib/host/Scan.h"
#include "lib/source/SourceFile.h"

namespace revz::host {

/// The gaps of File, whose path is the unit's string FileId. Dead is what no build compiles.
std::vector<Gap> crossCheck(const SourceFile &File, uint32_t FileId, const Scan &Scanned,
                            const std::vector<Range> &Dead, const Expansion &Expanded,
                            const std::vector<Loss> &Losses);

} // namespace revz::host
