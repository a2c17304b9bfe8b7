#include "rules/Insertion.h"

#include "lib/links/Access.h"

#include <llvm/ADT/StringExtras.h>

namespace revz {

std::string fillIn(std::string Text, const std::vector<std::pair<std::string_view, std::string>> &Values) {
  for (const auto &[Key, Value] : Values)
    for (size_t At = Text.find(Key); At != std::string::npos; At = Text.find(Key, At + Value.size()))
      Text.replace(At, Key.size(), Value);
  return Text;
}

static llvm::StringRef lineAt(const SourceFile &File, uint32_t Offset) {
  return llvm::StringRef(File.text()).slice(File.lineStart(Offset), File.lineEnd(Offset));
}

/// A line break that brings no indentation along, unlike "\n".
static Piece bareLineBreak(const SourceFile &File, uint32_t Offset) {
  const uint32_t End = File.lineEnd(Offset);
  if (End == File.text().size())
    return "\n";
  return Span{File.path(), End, End + (File.text()[End] == '\r' ? 2U : 1U)};
}

Edit insertBefore(Node Statement, std::string_view Lines, Sources &Files) {
  const SourceFile &File = Files.around(Statement.span());
  uint32_t At = Statement.span().Begin;
  const std::string Indentation(File.indentation(At));
  if (At != File.lineStart(At) + Indentation.size())
    return {Statement.span().front(), {std::string(Lines) + "\n"}};
  At = File.lineStart(At);
  while (At > 0 && lineAt(File, At - 1).ltrim().starts_with("//"))
    At = File.lineStart(At - 1);
  Edit Change{{File.path(), At, At}, {}};
  for (const llvm::StringRef Line : llvm::split(Lines, '\n')) {
    Change.Pieces.emplace_back(Line.empty() ? "" : Indentation + Line.str());
    Change.Pieces.push_back(bareLineBreak(File, Statement.span().Begin));
  }
  return Change;
}

Edit insertAfter(Node Statement, std::string_view Lines, Sources &Files) {
  const SourceFile &File = Files.around(Statement.span());
  const llvm::StringRef Text = File.text();
  uint32_t At = Statement.span().End;
  if (const size_t Next = Text.find_first_not_of(" \t\r\n)", At); Text.substr(Next).starts_with(";"))
    At = Next + 1;
  if (const llvm::StringRef Rest = Text.slice(At, File.lineEnd(At)).ltrim();
      Rest.empty() || Rest.starts_with("//") || (Rest.starts_with("/*") && Rest.rtrim().ends_with("*/")))
    At = File.lineEnd(At);
  const std::string Indentation(File.indentation(Statement.span().Begin));
  Edit Change{{File.path(), At, At}, {}};
  for (const llvm::StringRef Line : llvm::split(Lines, '\n')) {
    Change.Pieces.push_back(bareLineBreak(File, At));
    Change.Pieces.emplace_back(Line.empty() ? "" : Indentation + Line.str());
  }
  return Change;
}

void addInclude(Analysis &Run, Node Place, const std::string &Header, std::vector<Edit> &Edits) {
  const Node Root = Place.unit().root();
  // C++ has the C library's `<stdio.h>` as `<cstdio>` too.
  const std::string Alias = "c" + std::string(stemOf(Header));
  for (const Unit *Seen : Run.Linked.unitsIncludedBy(Place.unit()))
    if (!Seen->named(Header).empty() || !Seen->named(Alias).empty())
      return;
  Node Last;
  for (const Node Include : Root.children(Op::Include)) {
    const auto Hides = [&](Node Branch) {
      return Branch.span().contains(Include.span()) && !Branch.span().contains(Place.span());
    };
    if (precedes(Include, Place) && llvm::none_of(Root.children(Op::Branch), Hides))
      Last = Include;
  }
  const std::string Line = "#include <" + Header + ">";
  const std::string Path(Place.path());
  if (!Last) {
    Edits.push_back({{Path, 0, 0}, {Line + "\n"}});
    return;
  }
  const uint32_t End = Run.Files.around(Last.span()).lineEnd(Last.span().Begin);
  Edits.push_back({{Path, End, End}, {"\n" + Line}});
}

Span spanWithParentheses(Node Expression, Sources &Files) {
  Span Whole = Expression.span();
  if (Expression.has(Parenthesized)) {
    const std::string &Text = Files.around(Whole).text();
    Whole.Begin = Text.rfind('(', Whole.Begin - 1);
    Whole.End = Text.find(')', Whole.End) + 1;
  }
  return Whole;
}

CodeStyle::CodeStyle(Node Place, Sources &Files) {
  const SourceFile &File = Files.around(Place.span());
  const Node Function = Place.enclosing(Op::Function), Body = Function.child(Op::Block);
  if (!Body)
    return;
  const std::string_view Outer = File.indentation(Function.span().Begin);
  if (const std::string_view Inner = File.indentation(Body[0].span().Begin); Inner.size() > Outer.size())
    Step = Inner.substr(Outer.size());
  const Node Nested = findIn(Body, [&](Node Part) { return Part.is(Op::Block) && Part != Body; });
  BraceHasOwnLine = lineAt(File, (Nested ? Nested : Body).span().Begin).ltrim().starts_with("{");
  const Node Call = findIn(Body, [](Node Part) { return Part.is(Op::Call) && !Part.has(FromMacro); });
  SpaceFollowsCallee = Call && llvm::StringRef(File.text()).substr(Call.token().End).starts_with(" (");
}

std::string CodeStyle::block(const std::string &Head, const std::string &Body) const {
  return Head + (BraceHasOwnLine ? "\n{\n" : " {\n") + Step + fillIn(Body, {{"\n", "\n" + Step}}) + "\n}";
}

std::string CodeStyle::call(std::string_view Function, std::string_view Arguments) const {
  return std::string(Function) + (SpaceFollowsCallee ? " (" : "(") + std::string(Arguments) + ");";
}

} // namespace revz
