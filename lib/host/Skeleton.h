// The text that Clang's parser is given in place of the source. Clang drops whatever does not type-check,
// and without headers little does. So the skeleton is the body of `template <class T, auto v> struct`, with
// every type spelled T, every value v and every declared name unique:
//
//   void Pass::draw(const Camera &Eye) { gl::depthFunc(Eye.Reversed ? GL_GREATER : GL_LESS); }
//   T    d0        (T d1)              { v            (v  .v        ? v          : v);       }
//
// All of it is dependent, so Clang looks nothing up, converts nothing and adds no implicit node.
#pragma once

#include "lib/host/TokenView.h"

namespace revz::host {

/// What the source says about a name that the skeleton declares.
struct Declaration {
  Op Kind = Op::Var; ///< Unknown for a field that only carries an expression, such as a macro's call.
  uint16_t Flags = 0;
  Extent Whole;
  QualifiedName Name;
  Extent Type;
  Extent Dimensions;
  Extent Bases;
  bool IsExtern = false;
};

/// One token of the skeleton.
struct Piece {
  enum Role : uint8_t { Syntax, Value, Text, Jump, Opaque, Type, Declared };

  tok::TokenKind Kind = tok::identifier;
  Role Meaning = Syntax;
  uint32_t DeclarationIndex = 0;
  QualifiedName Source; ///< Empty where the source has no counterpart.
};

struct Skeleton {
  std::vector<Piece> Pieces;
  std::vector<Declaration> Declarations;
  std::vector<Loss> Losses;
};

Skeleton skeletonOf(const TokenView &View);

} // namespace revz::host
