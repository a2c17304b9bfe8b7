#pragma once

namespace revz {

/// As in `0.1.0`.
const char *version();

} // namespace revz
