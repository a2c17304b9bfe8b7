#pragma once

#include "lib/shader/Preprocessor.h"

namespace revz {

/// Records the branches and macros of one reading of a file. Skipped, in order, holds the offsets into its
/// text that the preprocessor passed over. The shader's own file also gets marks for the branches not taken.
void markDirectives(const ShaderFiles &Files, uint32_t File, std::span<const Range> Skipped,
                    Preprocessed &Result);

/// Drops the marks of included files that bear on none of the tokens.
void dropUnusedMarks(ShaderTokens &Shader);

} // namespace revz
