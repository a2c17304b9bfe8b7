// SPIR-V keeps no parentheses, no `+=`, no kind of loop and nothing of a constant's spelling, and glslang's
// public interface has no tree. So brackets and precedence give the nodes that instructions are lowered onto.
#pragma once

#include "lib/shader/Outline.h"
#include "lib/shader/ShaderView.h"

#include <deque>
#include <llvm/ADT/SmallVector.h>
#include <map>
#include <set>

namespace revz {

/// The shader is left to the other route.
class Declined : public std::runtime_error {
public:
  Declined(const std::string &Why, uint32_t Token) : std::runtime_error(Why), Token(Token) {}
  uint32_t Token;
};

/// As in the graph, with token ranges for places.
struct SyntaxNode {
  Op Kind = Op::Empty;
  std::string Text;
  std::string Detail;
  TokenRange Whole;
  TokenRange Token;
  llvm::SmallVector<uint32_t, 3> Children;
  uint32_t Parentheses = 0;
  uint32_t Parent = 0;
  uint32_t Height = 0;
  const Declaration *Local = nullptr; ///< Of a Var.

  bool isExpression() const { return Kind >= Op::Number && Kind != Op::Empty; }
  TokenRange withParentheses() const { return {Whole.Begin - Parentheses, Whole.End + Parentheses}; }
};

/// Of the infix operators, only the comma binds more loosely than this.
constexpr int AssignmentLevel = 1;

/// Every function body and initial value of a shader. Each of their tokens is taken once, in order.
class Syntax {
public:
  /// Throws Declined at the first token that fits neither GLSL nor HLSL.
  Syntax(const ShaderView &Tokens, std::span<const Declaration> Outline);

  /// Node 0 is none. Children come before their parents.
  SyntaxNode &operator[](uint32_t Id) { return Nodes[Id]; }
  const SyntaxNode &operator[](uint32_t Id) const { return Nodes[Id]; }
  uint32_t size() const { return static_cast<uint32_t>(Nodes.size()); }
  /// The node for Declaration::Value.
  uint32_t valueOf(const Declaration &Owner) const { return Values.at(Owner.NameAt); }
  /// The innermost node around a token, or 0.
  uint32_t nodeAt(uint32_t Token) const { return Token < Owners.size() ? Owners[Token] : 0; }

private:
  using NodeList = llvm::SmallVector<uint32_t, 3>;

  void readValues(std::span<const Declaration> Scope);
  uint32_t readValue(const Declaration &Owner);
  uint32_t add(SyntaxNode New);
  TokenRange take() {
    ++At;
    return {At - 1, At};
  }
  bool accept(std::string_view Text);
  void expect(std::string_view Text);
  void checkNesting(uint32_t Levels) const;

  void readStatement(NodeList &Into);
  bool readLocals(NodeList &Into);
  uint32_t readOneStatement();
  uint32_t readBlock();
  uint32_t readFor();
  uint32_t readControl();
  uint32_t readCondition();
  uint32_t asOne(const NodeList &Statements);
  uint32_t addBlock(TokenRange Whole, const NodeList &Statements);
  uint32_t addControl(Op Kind, TokenRange Keyword, uint32_t HeadEnd, NodeList Children);

  uint32_t readExpression(int Loosest = 0);
  uint32_t readOperand();
  uint32_t readPrimary();
  uint32_t readNamed();
  uint32_t readPostfix(uint32_t Object);
  void readElements(std::string_view Closer, NodeList &Into);
  bool isCast() const;

  const ShaderView &Tokens;
  uint32_t At = 0;
  uint32_t Depth = 0;
  std::vector<SyntaxNode> Nodes;
  std::vector<uint32_t> Owners;
  std::map<uint32_t, uint32_t> Values;
  std::set<std::string> TypeNames;
  std::deque<Declaration> Locals;
};

} // namespace revz
