#include "lib/values/Algebra.h"

#include "lib/source/Words.h"
#include "lib/values/Names.h"
#include "lib/values/Sampler.h"
#include "lib/values/Types.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace revz {

/// Larger sums stay as they are written: multiplying them out helps nobody.
static constexpr size_t MaxTerms = 24;

std::string Algebra::spellingOf(Node Expression) const {
  std::string Text(Files.text(Expression.span()));
  std::erase_if(Text, llvm::isSpace);
  return Text;
}

Atom Algebra::atomOf(const std::string &Spelling, const Phrase &Written) {
  const auto Known = std::ranges::find(Atoms, Spelling, &AtomInfo::Spelling);
  if (Known != Atoms.end())
    return static_cast<Atom>(Known - Atoms.begin());
  Atoms.push_back({Spelling, Written, {}});
  return atomCount() - 1;
}

Atom Algebra::atomOf(Node Expression) {
  // A definition's text is copied, not referred to: it lies outside the edit.
  Phrase Written = Phrase::of(Expression);
  if (!Place.span().contains(Expression.span()))
    Written = Phrase::text(std::string(Files.text(Expression.span())), Written.Binds);
  const Atom Id = atomOf(spellingOf(Expression), Written);
  if (!Atoms[Id].Origin)
    Atoms[Id].Origin = Expression;
  return Id;
}

static std::vector<Node> assignmentsTo(const Program &Code, Node Declaration) {
  std::vector<Node> Found;
  for (const Node Use : Code.usesOf(Declaration))
    if (const Node Parent = Use.parent();
        Parent[0] == Use &&
        (Parent.is(Op::Assign) || (Parent.is(Op::Unary) && isOneOf(Parent.text(), {"++", "--", "&"}))))
      Found.push_back(Parent);
  return Found;
}

/// The one value of a variable, if everything in it means the same at Place.
Node Algebra::definitionOf(Node Name) const {
  const Node Variable = Name.is(Op::Name) ? Code.declarationOf(Name) : Node();
  const Node Function = Place.enclosing(Op::Function);
  if (!Variable.is(Op::Var) || namesNearPlane(Name.text()) || namesFarPlane(Name.text()) ||
      Variable.tag("uniform") || Variable.parent().is(Op::Record))
    return {};
  const std::vector<Node> Writes = assignmentsTo(Code, Variable);
  if (Writes.size() + (Variable.initializer() ? 1 : 0) != 1 || (!Writes.empty() && Writes[0].text() != "="))
    return {};
  Node Definition = Writes.empty() ? Variable.initializer() : Writes[0][1];
  if (Definition.is(Op::List) && Definition.size() == 1)
    Definition = Definition[0];

  bool IsValid = true, Computes = false;
  Definition.walk([&](Node Part) {
    Computes |= Part.is(Op::Binary);
    IsValid &= !Part.has(Inexact);
    const Node Used = Part.is(Op::Name) ? Code.declarationOf(Part) : Node();
    if (const Node Owner = Used.enclosing(Op::Function))
      IsValid &= Owner == Function && assignmentsTo(Code, Used).empty();
  });
  return IsValid && Computes && !shapeOf(Variable.detail()).IsInteger ? Definition : Node();
}

void Algebra::redefine(Node Name, std::optional<Rational> Meaning) {
  const Phrase Written = Phrase::text(spellingOf(Name));
  llvm::erase_if(Aliases, [&](const Alias &Named) { return Named.Written.Pieces == Written.Pieces; });
  if (Meaning)
    Aliases.push_back({std::move(*Meaning), Written});
}

bool Algebra::isIntegerDivision(Node Expression) const {
  const auto IsInteger = [&](Node Operand) {
    bool Holds = true;
    Operand.walk([&](Node Part) {
      if (Part.is(Op::Number))
        Holds &= Part.text().find_first_of(".ef") == std::string_view::npos;
      else if (Part.is(Op::Call) || Part.is(Op::Cast) ||
               ((Part.is(Op::Name) || Part.is(Op::Member)) && !Part.parent().is(Op::Member)))
        Holds &= shapeOf(Code.typeOf(Part)).IsInteger;
    });
    return Holds;
  };
  return IsInteger(Expression[0]) && IsInteger(Expression[1]);
}

Rational Algebra::read(Node Expression, bool Expands) {
  if (const auto Known = Bound.find(spellingOf(Expression)); Known != Bound.end())
    return Known->second;
  const auto AsAtom = [&] { return Rational::atom(atomOf(Expression)); };
  if (Expression.has(FromMacro))
    return AsAtom();
  if (const std::optional<double> Number = Expression.number())
    return Rational::number(*Number);
  if (Expression.is(Op::Unary) && isOneOf(Expression.text(), {"-", "+"}))
    return read(Expression[0], Expands) * Rational::number(Expression.text() == "-" ? -1 : 1);

  const bool IsConversion =
      Expression.is(Op::Cast) || (Expression.is(Op::Call) && Expression.argumentCount() == 1 &&
                                  (Expression.text() == "T" || shapeOf(Expression.text()).Width == 1));
  const Node Inner = Expression[Expression.size() - 1];
  const bool ToInteger = shapeOf(Expression.is(Op::Cast) ? Expression.detail() : Expression.text()).IsInteger;
  if (IsConversion && !ToInteger &&
      (Inner.is(Op::Number) || (Expands && (Inner.is(Op::Binary) || Inner.is(Op::Unary)))))
    return read(Inner, Expands);
  if (Expands && Expression.is(Op::Call, "abs") && Inner.is(Op::Binary, "-") &&
      namesFarPlane(Inner[0].text()) && namesNearPlane(Inner[1].text()))
    return read(Inner, Expands);

  if (const Node Definition = Expands && Nesting < 4 ? definitionOf(Expression) : Node()) {
    ++Nesting;
    Rational Meaning = read(Definition, Expands);
    --Nesting;
    Aliases.push_back({Meaning, Phrase::text(spellingOf(Expression))});
    return Meaning;
  }

  const char Operator =
      Expression.is(Op::Binary) || isCompoundAssignment(Expression) ? Expression.text()[0] : '\0';
  if (!Operator || !llvm::StringRef("+-*/").contains(Operator) ||
      (Operator == '/' && isIntegerDivision(Expression)))
    return AsAtom();
  const Rational Left = read(Expression[0], Expands), Right = read(Expression[1], Expands);
  if (Operator == '/' && Right.constant() == 0.0)
    return AsAtom();
  const Rational Result = Operator == '+'   ? Left + Right
                          : Operator == '-' ? Left - Right
                          : Operator == '*' ? Left * Right
                                            : Left / Right;
  TooLarge |= Result.size() > MaxTerms;
  return Result.size() > MaxTerms ? AsAtom() : Result;
}

double Algebra::sample(const Polynomial &Sum, const std::map<Atom, double> &Pinned) const {
  double Total = 0;
  for (const auto &[Variables, Coefficient] : Sum.terms()) {
    double Part = Coefficient;
    for (const Atom Id : Variables)
      Part *= Pinned.contains(Id) ? Pinned.at(Id) : sampleFor(Atoms[Id].Spelling, 1);
    Total += Part;
  }
  return Total;
}

double Algebra::sample(const Rational &Function, const std::map<Atom, double> &Pinned) const {
  double Result = sample(Function.Numerator, Pinned);
  for (const Polynomial &Factor : Function.Denominator)
    Result /= sample(Factor, Pinned);
  return Result;
}

} // namespace revz
