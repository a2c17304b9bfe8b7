// Edits that add whole lines to host code.
#pragma once

#include "rules/Rules.h"

namespace revz {

/// Text with every occurrence of each key replaced.
std::string fillIn(std::string Text, const std::vector<std::pair<std::string_view, std::string>> &Values);

/// Lines, separated by "\n", at the indentation of a statement or declaration. A comment on the lines
/// above it stays with it, and so does one at the end of its last line.
Edit insertBefore(Node Statement, std::string_view Lines, Sources &Files);
Edit insertAfter(Node Statement, std::string_view Lines, Sources &Files);

/// Adds `#include <Header>` to Place's file, unless it or its headers have it already.
void addInclude(Analysis &Run, Node Place, const std::string &Header, std::vector<Edit> &Edits);

Span spanWithParentheses(Node Expression, Sources &Files);

/// How the function around a place is laid out.
struct CodeStyle {
  CodeStyle(Node Place, Sources &Files);

  /// `Head { Body }` over several lines.
  std::string block(const std::string &Head, const std::string &Body) const;
  /// `Function(Arguments);`
  std::string call(std::string_view Function, std::string_view Arguments) const;

  std::string Step = "    ";
  bool BraceHasOwnLine = false;
  bool SpaceFollowsCallee = false;
};

} // namespace revz
