#include "rules/state/Statements.h"

#include "rules/Insertion.h"

namespace revz {

/// The statement with its `;`.
static std::optional<Span> wholeStatement(Sources &Files, Node Statement) {
  Span Whole = Statement.span();
  const std::string &Text = Files.around(Whole).text();
  const size_t End = Text.find_first_not_of(" \t\r\n", Whole.End);
  const Node Parent = Statement.parent();
  const bool IsBody =
      (Parent.is(Op::If) && Parent[0] != Statement) ||
      ((Parent.is(Op::Loop) || Parent.is(Op::ForEach)) && Parent[Parent.size() - 1] == Statement);
  if (Statement.has(Inexact) || (!Parent.is(Op::Block) && !IsBody) || End == std::string::npos ||
      Text[End] != ';')
    return std::nullopt;
  Whole.End = static_cast<uint32_t>(End + 1);
  return Whole;
}

static std::string indented(Sources &Files, Node Statement, const std::string &Lines) {
  return fillIn(Lines, {{"\t", CodeStyle(Statement, Files).Step}});
}

std::optional<Edit> addStatement(Sources &Files, Node Statement, const std::string &Lines) {
  if (Statement.is(Op::Define))
    return insertAfter(Statement, Lines, Files);
  const std::optional<Span> Whole = wholeStatement(Files, Statement);
  if (!Whole)
    return std::nullopt;
  const std::string Text = indented(Files, Statement, Lines);
  return Statement.parent().is(Op::Block) ? insertAfter(Statement, Text, Files)
                                          : Edit{*Whole, {"{ ", *Whole, " " + Text + " }"}};
}

std::optional<Edit> replaceStatement(Sources &Files, Node Statement, const std::string &Lines) {
  const std::optional<Span> Whole = wholeStatement(Files, Statement);
  if (!Whole)
    return std::nullopt;
  const std::string Text = indented(Files, Statement, Lines);
  return Edit{*Whole,
              {Statement.parent().is(Op::Block) || Lines.starts_with('{') ? Text : "{ " + Text + " }"}};
}

std::string memberPrefix(Sources &Files, Node Object) {
  const std::string Text(Object.is(Op::Var) ? Object.text() : Files.text(Object.span()));
  return Object.is(Op::Unary) ? "(" + Text + ")." : Text + (Object.has(Pointer) ? "->" : ".");
}

} // namespace revz
