#pragma once

#include "lib/host/TokenParser.h"
#include "lib/shader/Outline.h"
#include "lib/shader/ShaderView.h"

#include <map>
#include <set>

namespace revz {

/// A shader's function bodies and initial values as C++. Every operand is spelled `v`, every declared name
/// `d` and every type `float`, so that nothing depends on what a name means in either language. The ranges
/// of a CodeToken hold the indices of the shader's tokens that it stands for.
class NearCpp {
public:
  NearCpp(const ShaderView &Tokens, std::span<const Declaration> Outline);

  std::span<const CodeToken> code() const { return Code; }
  /// The local variable whose name is this token, or null.
  const Declaration *localAt(uint32_t NameAt) const;
  /// How many pairs of parentheses enclose an expression only to group it.
  uint32_t parenthesesAround(TokenRange Expression) const;
  /// Code that has no counterpart in C++.
  const std::vector<TokenRange> &leftOut() const { return LeftOut; }

private:
  void emit(std::string_view Text, TokenRange For);
  uint32_t copy(uint32_t At);
  void addValues(std::span<const Declaration> Scope);
  bool isBalanced(TokenRange Part) const;
  uint32_t addStatementStart(TokenRange Rest);
  uint32_t addControl(uint32_t Keyword);
  uint32_t addSimpleStatement(TokenRange Rest);
  uint32_t addLocals(std::vector<Declaration> Declared);
  void addExpression(TokenRange Part);
  bool isCast(uint32_t Opener) const;

  const ShaderView &Tokens;
  std::vector<CodeToken> Code;
  std::map<uint32_t, Declaration> Locals;
  std::set<std::string_view> Types;
  std::vector<bool> Groups;
  std::vector<TokenRange> LeftOut;
};

} // namespace revz
