#pragma once

#include "lib/host/TokenView.h"

#include <llvm/ADT/ArrayRef.h>

namespace revz::host {

/// Adds nodes that are given by their tokens, and works out their bytes.
class NodeWriter {
public:
  struct Shape {
    Op Kind = Op::Unknown;
    std::string_view Text;
    std::string_view Detail;
    Extent Whole;
    Extent Token;
    uint16_t Flags = 0;
  };

  NodeWriter(std::span<const CodeToken> Tokens, UnitBuilder &Builder) : Tokens(Tokens), Builder(Builder) {}

  NodeData describe(const Shape &Wanted);
  uint32_t add(const NodeData &Data, Extent Whole, llvm::ArrayRef<uint32_t> Children);
  uint32_t add(const Shape &Wanted, llvm::ArrayRef<uint32_t> Children = {}) {
    return add(describe(Wanted), Wanted.Whole, Children);
  }
  Node node(uint32_t Id) const { return Builder.node(Id); }
  /// A node's tokens, with its parentheses.
  Extent extentOf(uint32_t Id) const { return Id < Extents.size() ? Extents[Id] : Extent(); }
  void parenthesize(uint32_t Id, Extent WithParentheses);
  /// Gives a node more tokens and flags.
  void extend(uint32_t Id, Extent Whole, uint16_t Flags);

  /// The tokens with no spaces between them.
  std::string spell(Extent Words) const;
  /// The same without cv, `*` and `&`.
  std::string spellType(Extent Words) const;
  /// The contents of adjacent string literals.
  std::string stringValue(Extent Literals) const;

private:
  Range writtenRange(Extent Whole) const;
  bool sharesMacro(Extent Whole, const Range &Written) const;
  void place(NodeData &Data, Extent Whole) const;

  std::span<const CodeToken> Tokens;
  UnitBuilder &Builder;
  std::vector<Extent> Extents;
};

/// From the first token of either to the last of either.
inline Extent operator|(Extent Left, Extent Right) {
  if (!Left || !Right)
    return Left ? Left : Right;
  return {std::min(Left.First, Right.First), std::max(Left.End, Right.End)};
}

} // namespace revz::host
