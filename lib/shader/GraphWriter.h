#pragma once

#include "lib/shader/Outline.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace revz {

/// A node of a shader's graph, placed by its tokens.
struct TokenNode {
  Op Kind = Op::Empty;
  std::string_view Text;
  std::string_view Detail;
  TokenRange Whole; ///< Without surrounding parentheses.
  TokenRange Token; ///< Its operator, name or literal.
  uint16_t Flags = 0;
  uint32_t Parentheses = 0; ///< The pairs that surround Whole.
};

/// Builds a shader's unit, so that both routes give it one shape.
class GraphWriter {
public:
  /// Gives the node for Declaration::Value.
  using ValueLowering = llvm::function_ref<uint32_t(const Declaration &)>;

  explicit GraphWriter(const ShaderTokens &Shader);

  /// Works out the ranges and the flags Parenthesized, FromMacro and Inexact.
  uint32_t add(const TokenNode &New, std::span<const uint32_t> Children = {});
  uint32_t add(const Declaration &New, ValueLowering LowerValue);
  /// Adds the directives and the declarations.
  Unit finish(std::span<const Declaration> Outline, ValueLowering LowerValue, bool ThroughSpirv) &&;

private:
  Range inUnit(Range Where) const { return {Files[Where.File], Where.Begin, Where.End}; }
  void addAll(std::span<const Declaration> All, ValueLowering LowerValue, std::vector<uint32_t> &Into);

  const ShaderTokens &Shader;
  UnitBuilder Builder;
  std::vector<uint32_t> Files;
};

} // namespace revz
