// Footprints and differences see a unit as scopes that hold declarations, each a head and perhaps a body.
#pragma once

#include "lib/flow/Graph.h"

namespace revz {

bool isScope(Node Declaration);
/// What a scope declares. Its tags belong to its head.
std::vector<Node> membersOf(Node Scope);
/// A function's block or a variable's initial value. Null if there is none, or if it gives `auto` its type.
Node bodyOf(Node Declaration);

/// Names a declaration by its head and its scope, wherever in the file it stands.
uint64_t keyOf(Node Declaration, uint64_t ScopeKey);
uint64_t keyOf(const Unit &Code);

} // namespace revz
