#pragma once

#include "lib/shader/Outline.h"
#include "lib/shader/ShaderSource.h"

namespace revz {

/// Removes the tokens of the declarations in included files that neither the shader's own code nor its
/// entry points reach. Names are matched by spelling, so all overloads stay.
void dropUnreached(ShaderTokens &Shader, const ShaderSource &Source);

} // namespace revz
