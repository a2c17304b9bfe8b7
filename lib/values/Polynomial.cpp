#include "lib/values/Polynomial.h"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace revz {

Polynomial::Polynomial(double Coefficient, Monomial Atoms) {
  if (Coefficient != 0)
    Terms.emplace(std::move(Atoms), Coefficient);
}

void Polynomial::accumulate(const Monomial &Atoms, double Coefficient) {
  double &Sum = Terms[Atoms];
  Sum += Coefficient;
  if (std::abs(Sum) <= 1e-13 * std::abs(Coefficient))
    Terms.erase(Atoms);
}

std::optional<double> Polynomial::constant() const {
  if (Terms.empty())
    return 0;
  return size() == 1 && Terms.begin()->first.empty() ? std::optional(Terms.begin()->second) : std::nullopt;
}

unsigned Polynomial::degreeIn(Atom Variable) const {
  unsigned Degree = 0;
  for (const auto &Each : Terms)
    Degree = std::max(Degree, static_cast<unsigned>(std::ranges::count(Each.first, Variable)));
  return Degree;
}

Polynomial Polynomial::coefficientOf(Atom Variable, unsigned Power) const {
  Polynomial Result;
  for (const auto &[Atoms, Coefficient] : Terms)
    if (Monomial Rest = Atoms; std::erase(Rest, Variable) == Power)
      Result.accumulate(Rest, Coefficient);
  return Result;
}

Monomial Polynomial::commonAtoms() const {
  Monomial Common = Terms.empty() ? Monomial() : Terms.begin()->first;
  for (const auto &Each : Terms) {
    Monomial Shared;
    std::ranges::set_intersection(Common, Each.first, std::back_inserter(Shared));
    Common = std::move(Shared);
  }
  return Common;
}

Polynomial Polynomial::operator+(const Polynomial &Other) const {
  Polynomial Result = *this;
  for (const auto &[Atoms, Coefficient] : Other.Terms)
    Result.accumulate(Atoms, Coefficient);
  return Result;
}

Polynomial Polynomial::operator*(const Polynomial &Other) const {
  Polynomial Result;
  for (const auto &[Left, A] : Terms)
    for (const auto &[Right, B] : Other.Terms) {
      Monomial Product;
      std::ranges::merge(Left, Right, std::back_inserter(Product));
      Result.accumulate(Product, A * B);
    }
  return Result;
}

std::optional<Polynomial> Polynomial::dividedBy(const Polynomial &Divisor) const {
  // By degree first, an order that multiplication keeps.
  const auto Leading = [](const Polynomial &Of) {
    return *std::ranges::max_element(Of.Terms, [](const auto &A, const auto &B) {
      return A.first.size() != B.first.size() ? A.first.size() < B.first.size() : A.first > B.first;
    });
  };
  if (Divisor.Terms.empty())
    return std::nullopt;
  const auto [DivisorAtoms, DivisorCoefficient] = Leading(Divisor);
  Polynomial Quotient, Rest = *this;
  for (size_t Step = 0; !Rest.Terms.empty(); ++Step) {
    const auto [Atoms, Coefficient] = Leading(Rest);
    if (Step > 256 || !std::ranges::includes(Atoms, DivisorAtoms))
      return std::nullopt;
    Monomial Left;
    std::ranges::set_difference(Atoms, DivisorAtoms, std::back_inserter(Left));
    const Polynomial Part(Coefficient / DivisorCoefficient, std::move(Left));
    Quotient = Quotient + Part;
    Rest = Rest + Part * Divisor * -1;
  }
  return Quotient;
}

static Rational cancelled(Rational Quotient) {
  std::erase_if(Quotient.Denominator, [&](const Polynomial &Factor) {
    const std::optional<Polynomial> Smaller = Quotient.Numerator.dividedBy(Factor);
    if (Smaller)
      Quotient.Numerator = *Smaller;
    return Smaller.has_value();
  });
  return Quotient;
}

size_t Rational::size() const {
  size_t Total = Numerator.size();
  for (const Polynomial &Factor : Denominator)
    Total += Factor.size();
  return Total;
}

bool Rational::has(Atom Variable) const {
  return Numerator.degreeIn(Variable) || std::ranges::any_of(Denominator, [&](const Polynomial &Factor) {
           return Factor.degreeIn(Variable) != 0;
         });
}

std::optional<Rational> Rational::limit(Atom Variable) const {
  unsigned Below = 0;
  for (const Polynomial &Factor : Denominator)
    Below += Factor.degreeIn(Variable);
  if (Numerator.degreeIn(Variable) > Below)
    return std::nullopt;
  Rational Result{Numerator.coefficientOf(Variable, Below), {}};
  for (const Polynomial &Factor : Denominator)
    Result = Result / Rational{Factor.coefficientOf(Variable, Factor.degreeIn(Variable)), {}};
  return Result;
}

Rational Rational::operator+(const Rational &Other) const {
  Rational Sum = *this;
  Polynomial Added = Other.Numerator;
  std::vector<Polynomial> Unmatched = Denominator;
  for (const Polynomial &Factor : Other.Denominator) {
    const auto Same = std::ranges::find_if(Unmatched, [&](const Polynomial &Own) {
      return Own.dividedBy(Factor).value_or(Polynomial(1, {0})).constant().has_value();
    });
    if (Same != Unmatched.end()) {
      Added = Added * Same->dividedBy(Factor).value_or(Polynomial());
      Unmatched.erase(Same);
    } else {
      Sum.Numerator = Sum.Numerator * Factor;
      Sum.Denominator.push_back(Factor);
    }
  }
  for (const Polynomial &Factor : Unmatched)
    Added = Added * Factor;
  Sum.Numerator = Sum.Numerator + Added;
  return cancelled(std::move(Sum));
}

Rational Rational::operator*(const Rational &Other) const {
  Rational Product{Numerator * Other.Numerator, Denominator};
  Product.Denominator.insert(Product.Denominator.end(), Other.Denominator.begin(), Other.Denominator.end());
  return cancelled(std::move(Product));
}

Rational Rational::operator/(const Rational &Other) const {
  Rational Inverse = number(1);
  for (const Polynomial &Factor : Other.Denominator)
    Inverse.Numerator = Inverse.Numerator * Factor;
  const Monomial Common = Other.Numerator.commonAtoms();
  for (const Atom Variable : Common)
    Inverse.Denominator.emplace_back(1, Monomial{Variable});
  Inverse.Denominator.push_back(Other.Numerator.dividedBy(Polynomial(1, Common)).value_or(Other.Numerator));
  return *this * Inverse;
}

} // namespace revz
