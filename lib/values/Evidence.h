#pragma once

#include "lib/values/Flow.h"

namespace revz {

/// Decides which sources hold depth or a clip position, from how they are made and used. With
/// ExpectsZeroToOne, a remap of projected z is taken for one that was written for -1..1, whatever the API.
void weighEvidence(Flow &Values, const std::vector<bool> &Live, const Links &Linked, bool ExpectsZeroToOne);

} // namespace revz
