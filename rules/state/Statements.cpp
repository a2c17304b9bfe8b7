#include "rules/state/Statements.h"

#include <llvm/ADT/StringExtras.h>

namespace revz {

/// The statement with its `;`.
static std::optional<Span> wholeStatement(const SourceFile &File, Node Statement) {
  Span Whole = Statement.span();
  if (Statement.is(Op::Define))
    return Whole;
  const size_t End = File.text().find_first_not_of(" \t\r\n", Whole.End);
  const Node Parent = Statement.parent();
  const bool IsBody = (Parent.is(Op::If) && Parent[0] != Statement) ||
                      ((Parent.is(Op::Loop) || Parent.is(Op::ForEach)) && Parent[Parent.size() - 1] == Statement);
  if (Statement.has(Inexact) || (!Parent.is(Op::Block) && !IsBody) || End == std::string::npos || File.text()[End] != ';')
    return std::nullopt;
  Whole.End = static_cast<uint32_t>(End + 1);
  return Whole;
}

static std::string indented(const SourceFile &File, uint32_t Offset, std::string_view Lines) {
  const llvm::StringRef Level = File.indentation(Offset).starts_with('\t') ? "\t" : "    ";
  return llvm::join(llvm::split(Lines, '\t'), Level);
}

std::optional<Edit> insertAfter(Sources &Files, Node Statement, std::string_view Lines) {
  const SourceFile &File = *Files.read(std::string(Statement.path()));
  std::optional<Span> Whole = wholeStatement(File, Statement);
  if (!Whole)
    return std::nullopt;
  const std::string Text = indented(File, Whole->Begin, Lines);
  if (!Statement.parent().is(Op::Block) && !Statement.is(Op::Define))
    return Edit{*Whole, {"{ ", *Whole, " " + Text + " }"}};
  const llvm::StringRef Rest = llvm::StringRef(File.text()).slice(Whole->End, File.lineEnd(Whole->End)).ltrim();
  if (!Rest.empty() && !Rest.starts_with("//"))
    return Edit{Whole->back(), {" " + Text}};
  Whole->End = File.lineEnd(Whole->End);
  // New lines take the indentation of the line where the edit begins.
  if (File.lineStart(Whole->Begin) == File.lineStart(Whole->End))
    return Edit{Whole->back(), {"\n" + Text}};
  return Edit{*Whole, {*Whole, "\n" + Text}};
}

std::optional<Edit> replaceStatement(Sources &Files, Node Statement, std::string_view Lines) {
  const SourceFile &File = *Files.read(std::string(Statement.path()));
  const std::optional<Span> Whole = wholeStatement(File, Statement);
  if (!Whole)
    return std::nullopt;
  const std::string Text = indented(File, Whole->Begin, Lines);
  return Edit{*Whole, {Statement.parent().is(Op::Block) || Lines.starts_with('{') ? Text : "{ " + Text + " }"}};
}

std::string memberPrefix(Sources &Files, Node Object, bool IsPointer) {
  const std::string Text(Object.is(Op::Var) ? Object.text() : Files.text(Object.span()));
  return (Object.is(Op::Unary) ? "(" + Text + ")" : Text) + (IsPointer ? "->" : ".");
}

} // namespace revz
