#pragma once

#include "lib/flow/Links.h"
#include "lib/links/ShaderMap.h"

namespace revz {

/// Which graphics API a unit's programs call, with what clip range, and whether they use depth at all.
struct UnitApi {
  ApiFamily Family = ApiFamily::Unknown;
  ClipRange Range = ClipRange::ZeroToOne;
  Answer UsesDepth = Answer::Unknown;
};

/// In the order of the Units.
std::vector<UnitApi> apisOf(std::span<const Unit> Units, const HostPrograms &Hosts, const ShaderMap &Shaders,
                            Sources &Files);

} // namespace revz
