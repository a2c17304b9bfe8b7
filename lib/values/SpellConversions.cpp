#include "lib/values/Names.h"
#include "lib/values/Speller.h"
#include "lib/values/Types.h"

#include <llvm/ADT/STLExtras.h>
#include <set>

namespace revz {

/// Keeps a distance finite where depth is 0, and its square too.
static constexpr double SmallestDepth = 1e-12;

static Rational oldValue(const Rational &Held, Form In, const Rational &W) {
  return (Held - W * Rational::number(offsetOf(In))) * Rational::number(1 / slopeOf(In));
}

static Rational newValue(const Rational &Old, Form In, const Rational &W) {
  return Old * Rational::number(slopeOf(In)) + W * Rational::number(offsetOf(In));
}

/// The w that goes with a clip z, in words that are valid where the term is written.
Rational Speller::readW(Algebra &Reader, TermId Id, const Action &Planned) const {
  const Node Statement = statementOf(Values[Id].Origin);
  const TermId Leaf = Plan.Shapes[Id].Leaf;
  if (!hasW(Planned.From) && !hasW(Planned.To) && !hasW(Plan.Shapes[Leaf].Natural))
    return Rational::number(1);
  if (const std::optional<double> Known = hasW(Planned.To) ? Values.constant(Planned.Why.W) : std::nullopt)
    return Rational::number(*Known);
  const auto LaneOf = [&](Node Vector, unsigned Lane) {
    const Phrase Written = component(Vector, Lane);
    return Rational::atom(Reader.atomOf(Reader.spellingOf(Vector) + "." + "xyzw"[Lane], Written));
  };
  for (TermId W = hasW(Planned.To) ? Planned.Why.W : 0; W;) {
    const Term &Current = Values[W];
    if (Current.Kind != TermKind::Define && Current.Kind != TermKind::Choice && Current.Origin &&
        statementOf(Current.Origin) == Statement) {
      if (Current.Width == 1)
        return Reader.read(exactOrigin(W), false);
      if (isSimple(Current.Origin))
        return LaneOf(exactOrigin(W), Current.Lane);
    }
    W = Current.Kind == TermKind::Define || Current.Kind == TermKind::Read ? Values.operand(W, 0) : 0;
  }
  const TermId PeerLeaf = Plan.Shapes[Planned.Why.Peer].Leaf;
  for (const Node Z : {hasW(Planned.To) && Statement.is(Op::Assign) ? Statement[0] : Node(),
                       Values[Leaf].Origin, Values[PeerLeaf].Origin})
    if (Z.is(Op::Member, "z") && isSimple(Z) && statementOf(Z) == Statement)
      return LaneOf(exact(Z[0]), 3);
  throw Unspellable{"the w that belongs to this z is not at hand"};
}

bool Speller::isFarPlane(TermId Id, const Action &Planned) const {
  return Planned.From == Form::Plain && Planned.Why.W && Values.strip(Id) == Values.strip(Planned.Why.W);
}

Phrase Speller::converted(TermId Id, const Action &Planned, const Phrase &Old,
                          std::optional<Phrase> W) const {
  const Node At = Values[Id].Origin;
  if (isFarPlane(Id, Planned))
    return NumberStyle(At)(0);
  Algebra Writer(Code, Files, statementOf(At));
  const Rational OwnW =
      W && (hasW(Planned.From) || !Values.constant(Planned.Why.W)) && (hasW(Planned.From) || hasW(Planned.To))
          ? Rational::atom(Writer.atomOf("w", *W))
          : readW(Writer, Id, Planned);
  const bool IsLiteral = Values[Id].Kind == TermKind::Constant && !At.has(FromMacro);
  const Rational Held =
      IsLiteral ? Rational::number(Values[Id].Number) : Rational::atom(Writer.atomOf("z", Old));
  return Writer.write(newValue(oldValue(Held, Planned.From, OwnW), Planned.To, OwnW));
}

void Speller::convertWhole(Node Expression, const Phrase &New, Spelling &Out) const {
  const Node Parent = Expression.parent();
  if (isCompoundAssignment(Parent) && Parent[0] == Expression)
    Out.Edits.push_back(replaceExpression(
        exact(Parent), Phrase::binary(New, Parent.text()[0], Phrase::of(exact(Parent[1])))));
  else if (Expression.is(Op::Unary, "&") || (Parent.is(Op::Unary) && Parent.text().size() == 2))
    throw Unspellable{"it is changed in place"};
  else
    Out.Edits.push_back(replaceExpression(Expression, New));
}

/// Whether every use of the macro that spells this constant needs the same edit.
bool Speller::allUsesAgree(TermId Id, const Action &Planned) const {
  const Node Literal = Values[Id].Origin;
  std::set<Span> Agreeing;
  for (const auto &[Other, Its] : Plan.Actions)
    if (Values[Other].Origin.data().Token.Begin == Literal.data().Token.Begin && Its.sameEdit(Planned) &&
        !Its.Conflicts)
      Agreeing.insert(Values[Other].Origin.span());
  return llvm::all_of(Code.units(), [&](const Unit &Each) {
    return llvm::all_of(Each.named(Literal.text()), [&](Node Use) {
      return !Use.has(FromMacro) || Use.token() != Literal.token() || Agreeing.contains(Use.span());
    });
  });
}

void Speller::convertConstant(TermId Id, const Action &Planned, Spelling &Out) const {
  const Node Literal = Values[Id].Origin;
  const double Old = Values[Id].Number, New = slopeOf(Planned.To) * Old + offsetOf(Planned.To);
  if (!hasW(Planned.To) && Literal.is(Op::Number)) {
    const bool IsWholeNumber =
        Literal.text().find_first_of(".eE") == std::string_view::npos && New == static_cast<int>(New);
    const Phrase Written = IsWholeNumber && New >= 0 ? Phrase::text(std::to_string(static_cast<int>(New)))
                                                     : NumberStyle(Literal)(New);
    if (New == Old)
      return;
    if (!Literal.has(FromMacro) || (New >= 0 && allUsesAgree(Id, Planned))) {
      Out.Edits.push_back(Literal.has(FromMacro) ? Edit{Literal.token(), Written.Pieces}
                                                 : replaceExpression(Literal, Written));
      return;
    }
  }
  convertWhole(exact(Literal), converted(Id, Planned, Phrase::of(Literal)), Out);
}

void Speller::convertLane(TermId Id, const Action &Planned, Spelling &Out) const {
  const Term &Current = Values[Id];
  const Node At = exactOrigin(Id), Parent = At.parent();
  if (Planned.Core == Step::SwapOperands || Planned.Core == Step::Negate || isCompoundAssignment(At))
    throw Unspellable{"only one lane of this vector holds depth"};
  const bool IsShader = At.unit().isShader();
  const auto WOf = [&](Node Vector) {
    return Current.Width == 4 ? std::optional(component(Vector, 3)) : std::nullopt;
  };

  if (isSimple(At)) {
    const TypeShape Built = Parent.is(Op::Call) && Parent[0] != At && !At.has(Parenthesized)
                                ? shapeOf(Parent.text())
                                : TypeShape();
    const unsigned Width = Built.isVector() && Parent.argumentCount() == 1
                               ? std::min<unsigned>(Built.Width, Current.Width)
                               : Current.Width;
    std::vector<Phrase> Parts;
    for (unsigned Lane = 0; Lane < Width; ++Lane) {
      const TermId Sibling = Id - Current.Lane + Lane;
      const auto IsKept = [&](TermId Each) {
        return !actionOf(Each) || actionOf(Each)->From == actionOf(Each)->To;
      };
      unsigned Count = 1;
      while (IsShader && IsKept(Sibling) && Lane + Count < Width && IsKept(Sibling + Count))
        ++Count;
      Parts.push_back(IsKept(Sibling) ? component(At, Lane, Count)
                                      : converted(Sibling, *actionOf(Sibling), component(At, Lane), WOf(At)));
      Lane += Count - 1;
    }
    convertWhole(At,
                 Built.isVector() ? Phrase::list("", Parts, "")
                                  : Phrase::list(vectorType(At, Current.Width) + "(", Parts, ")"),
                 Out);
    return;
  }

  // A value that cannot be repeated is corrected by a statement after the one that stores it.
  const bool IsStored = (Parent.is(Op::Assign, "=") && isSimple(Parent[0]) && !Parent.has(Inexact)) ||
                        (Parent.is(Op::Var) && !Parent.has(Const) &&
                         Files.read(std::string(At.path()))->text()[Parent.span().End] == ';');
  if (IsShader && IsStored && Parent.parent().is(Op::Block)) {
    const auto Lane = [&](unsigned Index) {
      return Phrase::text(std::string(Parent.is(Op::Var) ? Parent.text() : Files.text(Parent[0].span())) +
                          "." + "xyzw"[Index]);
    };
    if (At.is(Op::Member, "xyww") && isFarPlane(Id, Planned))
      Out.Edits.push_back({At.span(), Phrase::of(exact(At[0])).Pieces});
    Phrase Correction = Phrase::text(At.unit().info().Label ? "; " : ";\n")
                            .append(Lane(Current.Lane))
                            .append(Phrase::text(" = "));
    Correction.append(converted(Id, Planned, Lane(Current.Lane),
                                Current.Width == 4 ? std::optional(Lane(3)) : std::nullopt));
    Out.Edits.push_back({Parent.span().back(), Correction.Pieces});
    return;
  }

  const bool IsFar = isFarPlane(Id, Planned);
  if (!IsFar && (hasW(Planned.From) || hasW(Planned.To)))
    throw Unspellable{"the w that belongs to this z is not at hand"};
  const NumberStyle Number(At);
  const auto Vector = [&](double Others, double Own) {
    std::vector<Phrase> Parts(Current.Width, Number(Others));
    Parts[Current.Lane] = Number(Own);
    return Phrase::list(vectorType(At, Current.Width) + "(", Parts, ")");
  };
  const double Slope = IsFar ? 0 : slopeOf(Planned.To) / slopeOf(Planned.From);
  const Phrase Scaled = Phrase::binary(Phrase::of(At), '*', Vector(1, Slope));
  convertWhole(
      At,
      IsFar ? Scaled
            : Phrase::binary(Scaled, '+', Vector(0, offsetOf(Planned.To) - Slope * offsetOf(Planned.From))),
      Out);
}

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
      if (const std::optional<Phrase> Limit = withInfiniteFar(Writer, New, *Depth, Values[Leaf].Origin))
        {
        Next = {*Limit, 0};
        Out.ChangesResult = true;
      }
    if (!Best || Next.Loose < Best->Loose)
      Best = std::move(Next);
  }

  // Algebra is worth it where it saves precision or words. Otherwise a wrap is easier to review.
  const size_t WrapLength = Phrase::of(At).length() + (Leaf ? 10 : 0) + (Planned.To == Form::Plain ? 0 : 10);
  const bool IsPrecise = Best && Best->Loose <= 1;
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

} // namespace revz
