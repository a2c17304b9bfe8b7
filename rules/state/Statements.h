// Edits that add statements to host code.
#pragma once

#include "lib/flow/Graph.h"
#include "lib/rewrite/Edit.h"
#include "lib/source/SourceFile.h"

namespace revz {

/// Puts Lines after a statement of a function, or a directive. A tab in Lines is one level of indentation.
/// None if the statement comes out of a macro.
std::optional<Edit> insertAfter(Sources &Files, Node Statement, std::string_view Lines);

/// The same, in the statement's place.
std::optional<Edit> replaceStatement(Sources &Files, Node Statement, std::string_view Lines);

/// The text up to and including the `.` or `->` by which a member of Object is named.
std::string memberPrefix(Sources &Files, Node Object, bool IsPointer);

} // namespace revz
