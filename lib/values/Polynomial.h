#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace revz {

using Atom = uint32_t;
using Monomial = std::vector<Atom>; ///< Sorted; a power repeats its atom.

class Polynomial {
public:
  Polynomial() = default;
  explicit Polynomial(double Coefficient, Monomial Atoms = {});

  const std::map<Monomial, double> &terms() const { return Terms; }
  size_t size() const { return Terms.size(); }
  std::optional<double> constant() const;
  unsigned degreeIn(Atom Variable) const;
  /// What multiplies this power of Variable.
  Polynomial coefficientOf(Atom Variable, unsigned Power) const;
  /// The atoms that every term has.
  Monomial commonAtoms() const;
  /// None if it leaves a remainder.
  std::optional<Polynomial> dividedBy(const Polynomial &Divisor) const;

  Polynomial operator+(const Polynomial &Other) const;
  Polynomial operator*(const Polynomial &Other) const;
  Polynomial operator*(double Factor) const { return *this * Polynomial(Factor); }

private:
  void accumulate(const Monomial &Atoms, double Coefficient);

  std::map<Monomial, double> Terms;
};

/// A quotient whose denominator is kept as factors, so that they cancel without a greatest common divisor.
struct Rational {
  Polynomial Numerator;
  std::vector<Polynomial> Denominator;

  static Rational number(double Number) { return {Polynomial(Number), {}}; }
  static Rational atom(Atom Variable) { return {Polynomial(1, {Variable}), {}}; }
  std::optional<double> constant() const { return Denominator.empty() ? Numerator.constant() : std::nullopt; }
  size_t size() const;
  bool has(Atom Variable) const;
  /// The limit as Variable grows without bound, if that is finite.
  std::optional<Rational> limit(Atom Variable) const;

  Rational operator+(const Rational &Other) const;
  Rational operator-(const Rational &Other) const { return *this + Other * number(-1); }
  Rational operator*(const Rational &Other) const;
  Rational operator/(const Rational &Other) const;
};

} // namespace revz
