// Parses preprocessed tokens of C, C++ or a shading language close to them, knowing no declaration.
#pragma once

#include "lib/flow/Graph.h"

#include <clang/Basic/TokenKinds.h>
#include <functional>

namespace revz {

namespace tok = clang::tok;

/// The File of each Range is a string of the unit being built.
struct CodeToken {
  tok::TokenKind Kind = tok::unknown;
  bool FromMacro = false;
  bool StartsLine = false;
  std::string_view Text;
  Range Spelled; ///< Where its characters are, perhaps in a #define.
  Range Written; ///< The same, or for a token of a macro's body the whole use of that macro.
  Range Outer;   ///< The outermost use of a macro that it comes from, as body or argument, or else empty.
};

/// The kind of a C++ token with this spelling.
tok::TokenKind tokenKindOf(std::string_view Spelling);

/// The tokens [First, End), which no node stands for.
struct Loss {
  uint32_t First = 0;
  uint32_t End = 0;
  bool TooDeep = false; ///< They are past MaxLevels. Otherwise they were not understood.
};

/// No path from a unit's root is much longer than this. A pair of brackets counts as several levels.
inline constexpr unsigned MaxLevels = 1000;

struct ParsedTokens {
  std::vector<uint32_t> Declarations; ///< The children for a File node.
  std::vector<Loss> Losses;
};

/// Sees each named Record, Function, Param and Var before it is added, with the index of its name's token.
/// It may change the node, and returns the Tag nodes to put on it.
using Decorator = std::function<std::vector<uint32_t>(uint32_t NameToken, NodeData &Declaration)>;

ParsedTokens parseTokens(std::span<const CodeToken> Tokens, UnitBuilder &Builder,
                         const Decorator &Decorate = {});

} // namespace revz
