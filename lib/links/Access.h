// How statements reach and hand over objects, as far as their shape shows.
#pragma once

#include "lib/flow/Syntax.h"
#include "lib/source/Paths.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace revz {

/// The statement or member declaration that holds Place. For a condition, the condition itself.
Node statementOf(Node Place);

/// Whether First is written before Second, which is in the same file.
inline bool precedes(Node First, Node Second) { return First.data().Whole.Begin < Second.data().Whole.Begin; }

bool isWithin(Node Inner, Node Outer);

bool covers(Node Outer, const Span &Where);

/// The innermost node that covers Where, or the root.
Node nodeAt(const Unit &Code, const Span &Where);

/// The object that an expression hands over: without casts, `&`, `*`, `.get()` and `.data()`.
Node objectOf(Node Expression);

/// The call that has Place among its arguments, perhaps wrapped as objectOf allows. Null if there is none.
Node callTaking(Node Place);

/// The first node at or below Root that Matches accepts.
Node findIn(Node Root, llvm::function_ref<bool(Node)> Matches);

/// A variable and the fields selected from it. Indices are left out: `pass[i].depth.view` is pass, depth,
/// view.
struct AccessPath {
  Node Root; ///< A Name, a Member of `this` or a Var. Null if the expression is no such chain.
  std::vector<std::string_view> Fields;
};

AccessPath accessPathOf(Node Expression);

/// The longest chain of fields and indices that starts at Use.
Node wholeAccess(Node Use);

} // namespace revz
