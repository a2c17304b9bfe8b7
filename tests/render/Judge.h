#pragma once

#include "tests/render/Frame.h"

namespace revz {

/// What becomes of the square depth buffers, which in the test renderers are the shadow maps.
enum class Shadows : uint8_t { Mirrored, Kept };

/// Why After is not Before under reverse-Z, one line a fault. Empty if the picture is the same and not
/// blank, clip z runs from 0 to 1, and every depth buffer holds 1 - d.
std::string faultsOfMigration(const Frame &Before, const Frame &After, Shadows Expected = Shadows::Mirrored);

} // namespace revz
