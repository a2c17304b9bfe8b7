// Values that look like depth state but reach no API in the tables. They are offered for review.
#pragma once

#include "rules/state/MirrorPlan.h"

namespace revz {

/// An API's less or greater that is not known to be for stencil, and any other that is stored under a name
/// that speaks of depth, or that a mirrored variable is tested against.
void findStrayComparisons(Analysis &Run, const MirrorPlan &Plan);

/// A 1 that is stored under a name that speaks of clearing depth.
void findStrayClears(Analysis &Run, const MirrorPlan &Plan);

} // namespace revz
