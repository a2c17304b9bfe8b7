// Source text for an edit, which knows when it needs parentheses.
#pragma once

#include "lib/flow/Graph.h"
#include "lib/rewrite/Edit.h"

namespace revz {

enum class Precedence : uint8_t { Lowest, Sum, Product, Unary, Primary };

struct Phrase {
  std::vector<Piece> Pieces;
  Precedence Binds = Precedence::Primary;

  static Phrase text(std::string Text, Precedence Binds = Precedence::Primary) {
    return {{std::move(Text)}, Binds};
  }
  /// The node as it is written, with the edits inside it. A compound assignment gives the value it stores.
  static Phrase of(Node Expression);
  static Phrase binary(const Phrase &Left, char Operator, const Phrase &Right);
  static Phrase list(const std::string &Open, const std::vector<Phrase> &Items, const std::string &Close);

  Phrase atLeast(Precedence Needed) const;
  Phrase negated() const;
  Phrase member(std::string_view Field) const;
  Phrase &append(const Phrase &Tail);
  size_t length() const;
};

bool isCompoundAssignment(Node Expression);

/// Puts New in the place of an expression, or of the value that a compound assignment stores.
Edit replaceExpression(Node Expression, const Phrase &New);

/// How the code around a place writes its numbers.
class NumberStyle {
public:
  explicit NumberStyle(Node Place);
  Phrase operator()(double Number) const;

private:
  std::string Suffix;
  bool OmitsFraction = false;
};

} // namespace revz
