#pragma once

#include "lib/flow/Program.h"
#include "lib/source/SourceFile.h"
#include "lib/values/Phrase.h"
#include "lib/values/Polynomial.h"

#include <unordered_map>

namespace revz {

/// Reads expressions as rational functions of the author's own names, and writes such functions back.
class Algebra {
public:
  /// What is written must be valid at Place.
  Algebra(const Program &Code, Sources &Files, Node Place)
      : Code(Code), Files(Files), Place(Place), Style(Place) {}

  /// Expressions that are spelled alike are one atom.
  Atom atomOf(Node Expression);
  Atom atomOf(const std::string &Spelling, const Phrase &Written);
  /// Makes every expression that is spelled like this one read as Meaning.
  void bind(Node Expression, Rational Meaning) { Bound[spellingOf(Expression)] = std::move(Meaning); }
  /// With Expands, a variable that is set once reads as its definition, and is used again in writing.
  Rational read(Node Expression, bool Expands);
  /// Says what a variable will mean once it is edited. With no meaning, it is not used in writing.
  void redefine(Node Name, std::optional<Rational> Meaning);
  /// A polynomial in Focus is written as `k + x * c`.
  Phrase write(const Rational &Function, std::optional<Atom> Focus = std::nullopt) const;

  /// Whether a part grew too large and was left unread, with whatever is bound inside it.
  bool gaveUp() const { return TooLarge; }
  Atom atomCount() const { return static_cast<Atom>(Atoms.size()); }
  std::string_view spellingOf(Atom Id) const { return Atoms[Id].Spelling; }
  std::string spellingOf(Node Expression) const;
  Node nodeOf(Atom Id) const { return Atoms[Id].Origin; }
  /// The function's value, with plausible numbers for the atoms that Pinned leaves out.
  double sample(const Rational &Function, const std::map<Atom, double> &Pinned = {}) const;

private:
  struct AtomInfo {
    std::string Spelling;
    Phrase Written;
    Node Origin;
  };
  struct Alias {
    Rational Meaning;
    Phrase Written;
  };
  /// Coefficient times the factors above, over those below.
  struct Product {
    double Coefficient = 1;
    std::vector<Phrase> Above, Below;
  };

  Node definitionOf(Node Name) const;
  bool isIntegerDivision(Node Expression) const;
  double sample(const Polynomial &Sum, const std::map<Atom, double> &Pinned) const;
  double factor(const Polynomial &Sum, std::optional<Atom> Focus, std::vector<Phrase> &Factors) const;
  Phrase writeSum(const Polynomial &Sum, std::optional<Atom> Focus) const;
  Phrase writeProduct(const Product &Parts) const;

  const Program &Code;
  Sources &Files;
  Node Place;
  NumberStyle Style;
  std::vector<AtomInfo> Atoms;
  std::vector<Alias> Aliases;
  std::unordered_map<std::string, Rational> Bound;
  unsigned Nesting = 0;
  bool TooLarge = false;
};

} // namespace revz
