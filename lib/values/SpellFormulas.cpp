#include "lib/values/HostCoefficients.h"
#include "lib/values/Names.h"
#include "lib/values/Speller.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

/// Keeps a distance finite where depth is 0, and its square too.
static constexpr double SmallestDepth = 1e-12;

void Speller::wrapLeaf(TermId Leaf, const Action &Planned, Spelling &Out) const {
  const Action Back{.From = Plan.Shapes[Leaf].Natural, .To = Form::Plain, .Why = Planned.Why};
  convertWhole(exactOrigin(Leaf), converted(Leaf, Back, Phrase::of(Values[Leaf].Origin)), Out);
}

/// How many terms stand beside the depth. More than one means that they cancel where depth is small.
static size_t looseTerms(const Rational &Function, Atom Depth) {
  size_t Count = Function.Numerator.degreeIn(Depth) ? Function.Numerator.coefficientOf(Depth, 0).size() : 0;
  for (const Polynomial &Factor : Function.Denominator)
    Count += Factor.degreeIn(Depth) ? Factor.coefficientOf(Depth, 0).size() : 0;
  return Count;
}

static std::optional<Phrase> withInfiniteFar(Algebra &Writer, const Rational &Distance, Atom Depth,
                                             Node Leaf) {
  for (Atom Far = 0; Far < Writer.atomCount(); ++Far) {
    const std::optional<Rational> Limit =
        namesFarPlane(Writer.spellingOf(Far)) ? Distance.limit(Far) : std::nullopt;
    if (!Limit || !Limit->has(Depth))
      continue;
    const Phrase Guard = Phrase::list(Leaf.unit().isShader() ? "max(" : "fmaxf(",
                                      {Phrase::of(Leaf), NumberStyle(Leaf)(SmallestDepth)}, ")");
    return Writer.write(*Limit * Rational::atom(Depth) / Rational::atom(Writer.atomOf("guarded", Guard)));
  }
  return std::nullopt;
}

void Speller::rewrite(TermId Id, const Action &Planned, Spelling &Out) const {
  const Node At = exactOrigin(Id);
  const TermId Leaf = Plan.Shapes[Id].Leaves ? Plan.Shapes[Id].Leaf : 0;
  if (!isSameInAllLanes(Id))
    throw Unspellable{"only one lane of this vector holds depth"};
  bool IsWritten = true;
  At.walk([&](Node Part) {
    IsWritten &= !Part.has(Inexact) || Part.parent().has(Inexact) || !Part.parent().is(Op::Binary);
  });

  struct Candidate {
    Phrase Written;
    size_t Loose;
  };
  std::optional<Candidate> Best;
  const bool IsDistance = Leaf && Planned.Why.Kind == Use::Linearization;
  for (const bool Expands : {false, true}) {
    Algebra Writer(Code, Files, At);
    const Rational W = readW(Writer, Id, Planned);
    std::optional<Atom> Depth;
    if (Leaf) {
      Depth = Writer.atomOf(exactOrigin(Leaf));
      Writer.bind(Values[Leaf].Origin, oldValue(Rational::atom(*Depth), Plan.Shapes[Leaf].Natural, W));
    }
    const Rational New = newValue(Writer.read(At, Expands), Planned.To, W);
    if (Writer.gaveUp() || !IsWritten)
      continue;
    Candidate Next{Writer.write(New, Depth), Depth ? looseTerms(New, *Depth) : 0};
    if (IsDistance && InfiniteFar && Values.Sources[Planned.Why.From].DepthSpace == Space::Scene &&
        !Plan.Shapes[Id].IsLinear)
      if (const std::optional<Phrase> Limit = withInfiniteFar(Writer, New, *Depth, Values[Leaf].Origin)) {
        Next = {*Limit, 0};
        Out.ChangesResult = true;
      }
    if (!Best || Next.Loose < Best->Loose)
      Best = std::move(Next);
  }

  // Algebra is worth it where it saves precision or words. Otherwise a wrap is easier to review.
  const size_t WrapLength = Phrase::of(At).length() + (Leaf ? 10 : 0) + (Planned.To == Form::Plain ? 0 : 10);
  const bool IsPrecise = Best && Best->Loose <= 1;
  if (IsDistance && Best && !IsPrecise && rewriteOnHost(Id, Out))
    return;
  const bool Encodes =
      !Leaf && Values[Id].Kind == TermKind::Div && Values[Values.operand(Id, 1)].isArithmetic();
  if (Best && ((IsDistance && IsPrecise) || Best->Written.length() <= WrapLength * (Encodes ? 2 : 1))) {
    convertWhole(At, Best->Written, Out);
  } else {
    if (Leaf)
      wrapLeaf(Leaf, Planned, Out);
    if (Planned.To != Form::Plain)
      convertWhole(At, converted(Id, {.To = Planned.To, .Why = Planned.Why}, Phrase::of(At)), Out);
  }
  if (IsDistance && !IsPrecise)
    Out = {Out.Edits, Fix::Review,
           "its coefficients do not cancel here, so precision is gained only if they are mirrored where they "
           "are computed"};
}

/// `a * d + b` mirrors to `(a + b) - a * d`, and a + b cancels in float. Where the host computes b for this
/// formula alone, it is given the simplified sum instead.
bool Speller::rewriteOnHost(TermId Id, Spelling &Out) const {
  const Node At = Values[Id].Origin, Leaf = Values[Plan.Shapes[Id].Leaf].Origin;
  Algebra Shader(Code, Files, At);
  const Atom Depth = Shader.atomOf(Leaf);
  Shader.bind(
      Leaf, oldValue(Rational::atom(Depth), Plan.Shapes[Plan.Shapes[Id].Leaf].Natural, Rational::number(1)));
  const Rational New = Shader.read(At, false);
  const Polynomial &Line =
      New.Numerator.degreeIn(Depth) || New.Denominator.size() != 1 ? New.Numerator : New.Denominator[0];
  const Polynomial Sum = Line.coefficientOf(Depth, 0);

  std::map<Atom, TermId> Uniforms;
  Values.dependsOn(Id, [&](TermId Part) {
    for (Atom Each = 0; Each < Shader.atomCount(); ++Each)
      if (Values[Part].Kind == TermKind::Read && Values[Part].Origin == Shader.nodeOf(Each) &&
          Sum.degreeIn(Each))
        Uniforms[Each] = Values.strip(Part);
    return false;
  });
  for (const auto &[Free, Lane] : Uniforms) {
    const std::optional<double> Weight = Sum.coefficientOf(Free, 1).constant();
    if (!Weight || Line.coefficientOf(Depth, 1).degreeIn(Free))
      continue;
    const Node Filled = hostCoefficient(Values, Linked, Lane);
    if (!Filled || !isUsedOnlyWithin(Values, Live, Lane, At.span()))
      continue;
    Algebra Host(Code, Files, Filled);
    Rational Simplified = Rational::number(0);
    for (const auto &[Atoms, Coefficient] : Sum.terms()) {
      Rational Part = Rational::number(Coefficient / *Weight);
      for (const Atom Each : Atoms) {
        const Node Given =
            Uniforms.contains(Each) ? hostCoefficient(Values, Linked, Uniforms.at(Each)) : Node();
        if (!Given || Given.enclosing(Op::Function) != Filled.enclosing(Op::Function))
          return false;
        Part = Part * Host.read(Given, true);
      }
      Simplified = Simplified + Part;
    }
    if (Simplified.Numerator.size() != 1 || Host.gaveUp())
      continue;
    const Rational Rest{Sum.coefficientOf(Free, 0) * (1 / *Weight), {}};
    Shader.bind(Shader.nodeOf(Free), Rational::atom(Free) - Rest);
    convertWhole(At, Shader.write(Shader.read(At, false), Depth), Out);
    Out.Edits.push_back(replaceExpression(exact(Filled), Host.write(Simplified)));
    Out.ChangesResult = true;
    return true;
  }
  return false;
}

} // namespace revz
