#pragma once

#include "lib/shader/ShaderSource.h"

namespace revz {

/// Splits a file at lines such as `#type vertex`, `#shader fragment`, `#[compute]` and `@vs name`, as its
/// loader would. What is in no section goes into each. A file without such lines is one shader.
std::vector<ShaderSource> sectionsOf(ShaderSource Whole);

} // namespace revz
