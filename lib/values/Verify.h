#pragma once

#include "lib/values/Solution.h"

namespace revz {

/// Parses the edited text again and evaluates it beside the old, with mirrored inputs. A change whose
/// shader or function then computes something else, or no longer compiles, loses its edits.
void verifyChanges(Solution &Solved, const Program &Code, const Links &Linked,
                   const std::function<std::vector<Unit>(const std::vector<Edit> &)> &ParseEdited);

} // namespace revz
