#pragma once

#include "rules/Rules.h"

namespace revz {

/// Where shadows stay forward: lets a default that both depth spaces share be mirrored for the scene, by
/// writing its old value out in the shadow passes. Runs after the rules, and adds to their sites.
void pinSharedDefaults(Analysis &Run);

} // namespace revz
