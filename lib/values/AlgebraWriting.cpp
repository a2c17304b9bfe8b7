#include "lib/values/Algebra.h"

#include <cmath>
#include <llvm/ADT/STLExtras.h>

namespace revz {

static bool isOne(double Number) { return std::abs(Number - 1) < 1e-12; }

static std::optional<double> ratioOf(const Polynomial &A, const Polynomial &B) {
  const std::optional<Polynomial> Quotient = A.dividedBy(B);
  return Quotient ? Quotient->constant() : std::nullopt;
}

/// Appends the factors of Sum and returns the number that multiplies them.
double Algebra::factor(const Polynomial &Sum, std::optional<Atom> Focus, std::vector<Phrase> &Factors) const {
  if (const std::optional<double> Number = Sum.constant())
    return *Number;
  const Monomial Common = Sum.commonAtoms();
  for (const Atom Id : Common)
    Factors.push_back(Atoms[Id].Written);
  const Polynomial Rest = Sum.dividedBy(Polynomial(1, Common)).value_or(Sum);
  if (const std::optional<double> Number = Rest.constant())
    return *Number;
  for (const Alias &Named : Aliases)
    if (const std::optional<double> Ratio =
            Named.Meaning.Denominator.empty() ? ratioOf(Rest, Named.Meaning.Numerator) : std::nullopt) {
      Factors.push_back(Named.Written);
      return *Ratio;
    }

  // A sum is written the way round that is positive, as in `far - near`.
  const double First = std::abs(Rest.terms().begin()->second);
  const bool IsUniform =
      llvm::all_of(Rest.terms(), [&](const auto &Each) { return isOne(std::abs(Each.second) / First); });
  const double Content = std::copysign(IsUniform ? First : 1, sample(Rest, {}));
  Factors.push_back(writeSum(Rest * (1 / Content), Focus));
  return Content;
}

Phrase Algebra::writeSum(const Polynomial &Sum, std::optional<Atom> Focus) const {
  std::vector<Product> Parts;
  const bool Groups = Focus && Sum.degreeIn(*Focus) == 1;
  const Polynomial Rest = Groups ? Sum.coefficientOf(*Focus, 0) : Sum;
  for (const auto &[Variables, Coefficient] : Rest.terms()) {
    Product &Part = Parts.emplace_back();
    Part.Coefficient = factor(Polynomial(Coefficient, Variables), {}, Part.Above);
  }
  if (Groups) {
    Product &Part = Parts.emplace_back(Product{.Above = {Atoms[*Focus].Written}});
    Part.Coefficient = factor(Sum.coefficientOf(*Focus, 1), {}, Part.Above);
  }
  if (const auto Positive = llvm::find_if(Parts, [](const Product &Part) { return Part.Coefficient > 0; });
      Positive != Parts.end())
    std::rotate(Parts.begin(), Positive, Positive + 1);
  Phrase Result = writeProduct(Parts[0]);
  for (Product &Part : llvm::drop_begin(Parts)) {
    const char Sign = Part.Coefficient < 0 ? '-' : '+';
    Part.Coefficient = std::abs(Part.Coefficient);
    Result = Phrase::binary(Result, Sign, writeProduct(Part));
  }
  return Result;
}

Phrase Algebra::writeProduct(const Product &Parts) const {
  const auto Multiplied = [](const std::vector<Phrase> &Factors) {
    Phrase Result = Factors[0];
    for (const Phrase &Next : llvm::drop_begin(Factors))
      Result = Phrase::binary(Result, '*', Next);
    return Result;
  };
  std::vector<Phrase> Above = Parts.Above;
  if (Above.empty() || !isOne(std::abs(Parts.Coefficient)))
    Above.insert(Above.begin(), Style(Parts.Coefficient));
  else if (Parts.Coefficient < 0)
    Above[0] = Above[0].negated();
  return Parts.Below.empty() ? Multiplied(Above)
                             : Phrase::binary(Multiplied(Above), '/', Multiplied(Parts.Below));
}

Phrase Algebra::write(const Rational &Function, std::optional<Atom> Focus) const {
  Product Parts;
  // A sum that stands alone needs no sign in front.
  if (Function.Denominator.empty() && Function.Numerator.size() > 1 &&
      Function.Numerator.commonAtoms().empty() &&
      (sample(Function.Numerator, {}) < 0 || Function.Numerator.terms().begin()->first.empty()))
    return writeSum(Function.Numerator, Focus);
  Parts.Coefficient = factor(Function.Numerator, Focus, Parts.Above);
  for (const Polynomial &Factor : Function.Denominator) {
    const auto Reciprocal = llvm::find_if(Aliases, [&](const Alias &Named) {
      return Named.Meaning.Numerator.constant() && Named.Meaning.Denominator.size() == 1 &&
             ratioOf(Factor, Named.Meaning.Denominator[0]);
    });
    if (Reciprocal == Aliases.end()) {
      Parts.Coefficient /= factor(Factor, Focus, Parts.Below);
      continue;
    }
    Parts.Above.push_back(Reciprocal->Written);
    Parts.Coefficient /= (Reciprocal->Meaning * Rational{Factor, {}}).constant().value_or(1);
  }
  // `n / (n - f)` reads better than `-n / (f - n)`.
  if (Parts.Coefficient < 0 && Parts.Below.size() == 1 && Function.Denominator.size() == 1 &&
      Parts.Below[0].Binds == Precedence::Sum) {
    const Polynomial &Sum = Function.Denominator[0];
    std::vector<Phrase> Ignored;
    Parts.Below[0] = writeSum(Sum * (-1 / factor(Sum, Focus, Ignored)), Focus);
    Parts.Coefficient = -Parts.Coefficient;
  }
  return writeProduct(Parts);
}

} // namespace revz
