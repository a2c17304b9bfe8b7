// Edits that add statements to host code.
#pragma once

#include "lib/flow/Graph.h"
#include "lib/rewrite/Edit.h"
#include "lib/source/SourceFile.h"

namespace revz {

/// Puts Lines after a directive, or a statement, with braces if it is a lone body. A tab in Lines is one
/// level of indentation. None if the statement comes out of a macro.
std::optional<Edit> addStatement(Sources &Files, Node Statement, const std::string &Lines);

/// The same, in the statement's place.
std::optional<Edit> replaceStatement(Sources &Files, Node Statement, const std::string &Lines);

/// The text up to and including the `.` or `->` by which a member of Object is named.
std::string memberPrefix(Sources &Files, Node Object);

} // namespace revz
