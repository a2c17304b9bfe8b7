// Follows a value backward, through variables, fields, arguments and results, to where it is made.
#pragma once

#include "lib/flow/Program.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace revz {

/// One step back from an expression, Var, Param or Function: the nodes whose value it takes unchanged.
/// None if the value is made here. A function that only hands its argument back is skipped, so that its
/// callers do not mix. For the same reason what is Program::isGeneralPurpose is not entered.
std::optional<std::vector<Node>> sourcesOf(const Program &Code, Node Value);
/// The same, with another choice of the functions and variables that are not entered.
std::optional<std::vector<Node>> sourcesOf(const Program &Code, Node Value,
                                           llvm::function_ref<bool(Node)> IsOpaque);

struct Origin {
  Node Value;             ///< A literal, an enumerator, a library's name, arithmetic, an unknown call...
  std::vector<Node> Path; ///< From the traced expression to Value, with the declarations on the way.
};

/// Each origin once, with the shortest path to it. A variable that is never set has none.
std::vector<Origin> originsOf(const Program &Code, Node Expression);

} // namespace revz
