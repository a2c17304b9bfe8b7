#include "lib/shader/Limits.h"
#include "lib/shader/spirv/Syntax.h"
#include "lib/source/Words.h"

#include <llvm/Support/SaveAndRestore.h>

namespace revz {

Syntax::Syntax(const ShaderView &Tokens, std::span<const Declaration> Outline)
    : Tokens(Tokens), Nodes(1), Owners(Tokens.size()) {
  readValues(Outline);
}

void Syntax::readValues(std::span<const Declaration> Scope) {
  for (const Declaration &Each : Scope) {
    if (Each.Kind == Op::Unknown)
      throw Declined("unknown declaration", Each.Whole.Begin);
    if (Each.Kind == Op::Record || Each.Kind == Op::Alias)
      TypeNames.insert(Each.Name);
    readValues(Each.Members);
    if (!Each.Value.empty())
      readValue(Each);
  }
}

uint32_t Syntax::readValue(const Declaration &Owner) {
  At = Owner.Value.Begin;
  const uint32_t Value = Owner.Kind == Op::Function ? readBlock() : readExpression(AssignmentLevel);
  if (At != Owner.Value.End)
    throw Declined("unexpected token", At);
  return Values[Owner.NameAt] = Value;
}

uint32_t Syntax::add(SyntaxNode New) {
  const uint32_t Id = size();
  for (const uint32_t Child : New.Children) {
    Nodes[Child].Parent = Id;
    New.Height = std::max(New.Height, Nodes[Child].Height + 1);
  }
  checkNesting(New.Height);
  for (uint32_t Token = New.Whole.Begin; Token < New.Whole.End;)
    if (Owners[Token])
      Token = std::max(Token + 1, Nodes[Owners[Token]].Whole.End);
    else
      Owners[Token++] = Id;
  Nodes.push_back(std::move(New));
  return Id;
}

void Syntax::checkNesting(uint32_t Levels) const {
  if (Levels > MaxShaderNesting)
    throw Declined("nested too deeply", At);
}

bool Syntax::accept(std::string_view Text) {
  const bool IsNext = Tokens[At] == Text;
  At += IsNext;
  return IsNext;
}

void Syntax::expect(std::string_view Text) {
  if (!accept(Text))
    throw Declined("expected " + std::string(Text), At);
}

void Syntax::readStatement(NodeList &Into) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  checkNesting(Depth);
  while (Tokens[At] == "[") // An attribute.
    At = Tokens.skip(At);
  const std::string_view Word = Tokens[At];
  if (Word == "{") {
    Into.push_back(readBlock());
  } else if (Word == "for") {
    Into.push_back(readFor());
  } else if (isOneOf(Word, {"if", "while", "do", "switch", "case", "default", "return"})) {
    Into.push_back(readControl());
  } else if (isOneOf(Word, {"break", "continue", "discard"})) {
    const TokenRange Keyword = take();
    Into.push_back(add({Op::Jump, std::string(Word), "", Keyword, Keyword}));
    expect(";");
  } else if (!accept(";") && !readLocals(Into)) {
    Into.push_back(readExpression());
    expect(";");
  }
}

bool Syntax::readLocals(NodeList &Into) {
  std::vector<Declaration> Declared = localDeclarationsAt(Tokens, {At, Tokens.size()});
  for (Declaration &Each : Declared) {
    if (Each.Kind != Op::Var)
      throw Declined("local type or function", At);
    const Declaration &Local = Locals.emplace_back(std::move(Each));
    SyntaxNode Variable{.Kind = Op::Var, .Whole = Local.Whole, .Local = &Local};
    if (!Local.Value.empty())
      Variable.Children.push_back(readValue(Local));
    Into.push_back(add(std::move(Variable)));
    At = Local.Statement.End;
  }
  return !Declared.empty();
}

uint32_t Syntax::asOne(const NodeList &Statements) {
  if (Statements.size() <= 1)
    return Statements.empty() ? add({}) : Statements[0];
  return addBlock({Nodes[Statements.front()].Whole.Begin, Nodes[Statements.back()].Whole.End}, Statements);
}

uint32_t Syntax::addBlock(TokenRange Whole, const NodeList &Statements) {
  return add({Op::Block, "", "", Whole, Whole, Statements});
}

uint32_t Syntax::readOneStatement() {
  NodeList Statements;
  readStatement(Statements);
  return asOne(Statements);
}

uint32_t Syntax::readBlock() {
  const uint32_t Begin = At;
  NodeList Statements;
  for (expect("{"); !accept("}");)
    readStatement(Statements);
  return addBlock({Begin, At}, Statements);
}

uint32_t Syntax::readCondition() {
  expect("(");
  const uint32_t Condition = readExpression();
  expect(")");
  return Condition;
}

uint32_t Syntax::addControl(Op Kind, TokenRange Keyword, uint32_t HeadEnd, NodeList Children) {
  TokenRange Whole{Keyword.Begin, HeadEnd};
  for (const uint32_t Child : Children)
    Whole.End = std::max(Whole.End, Nodes[Child].withParentheses().End);
  return add({Kind, "", "", Whole, Keyword, std::move(Children)});
}

uint32_t Syntax::readFor() {
  const TokenRange Keyword = take();
  expect("(");
  // Several variables stand before the loop, in a Block with it.
  NodeList Before;
  readStatement(Before);
  NodeList Parts{Before.size() == 1 ? Before.pop_back_val() : add({})};
  for (const std::string_view Closer : {";", ")"}) {
    Parts.push_back(Tokens[At] == Closer ? add({}) : readExpression());
    expect(Closer);
  }
  const uint32_t HeadEnd = At;
  Parts.push_back(readOneStatement());
  const uint32_t Loop = addControl(Op::Loop, Keyword, HeadEnd, Parts);
  Before.push_back(Loop);
  return Before.size() == 1 ? Loop : addBlock(Nodes[Loop].Whole, Before);
}

uint32_t Syntax::readControl() {
  const std::string_view Word = Tokens[At];
  const TokenRange Keyword = take();
  if (Word == "do") {
    const uint32_t Body = readOneStatement();
    expect("while");
    const NodeList Parts{add({}), readCondition(), add({}), Body};
    expect(";");
    return addControl(Op::Loop, Keyword, At - 1, Parts);
  }
  if (isOneOf(Word, {"return", "case", "default"})) {
    const bool Returns = Word == "return";
    const NodeList Value = Word == "default" || Tokens[At] == ";" ? NodeList() : NodeList{readExpression()};
    expect(Returns ? ";" : ":");
    return addControl(Returns ? Op::Return : Op::Case, Keyword, At - Returns, Value);
  }
  const uint32_t Condition = readCondition();
  const uint32_t HeadEnd = At;
  const uint32_t Body = readOneStatement();
  if (Word == "while")
    return addControl(Op::Loop, Keyword, HeadEnd, {add({}), Condition, add({}), Body});
  if (Word == "if" && accept("else"))
    return addControl(Op::If, Keyword, HeadEnd, {Condition, Body, readOneStatement()});
  return addControl(Word == "if" ? Op::If : Op::Switch, Keyword, HeadEnd, {Condition, Body});
}

} // namespace revz
