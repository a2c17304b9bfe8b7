#pragma once

#include "lib/shader/spirv/Module.h"
#include "lib/shader/spirv/Syntax.h"

namespace revz {

/// Finds the node that each instruction was compiled from, and gives Binary, Select, Member and Index nodes
/// the compiler's types. FirstLine is the line of the first token. Throws Declined unless every operator
/// that is not constant has an instruction of its kind whose operands come from its own two sides.
void lowerInstructions(const Module &Code, uint32_t FirstLine, Language Lang, Syntax &Tree);

} // namespace revz
