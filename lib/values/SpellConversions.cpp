#include "lib/values/Speller.h"
#include "lib/values/Types.h"

#include <llvm/ADT/STLExtras.h>
#include <set>

namespace revz {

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
  const bool EqualsW =
      Planned.From == Form::Plain && Planned.Why.W && Values.strip(Id) == Values.strip(Planned.Why.W);
  // A value of unknown type is one term, which stands for each of its lanes.
  const bool IsWhole = Values[Id].Width == 4 && !Values[Id].Origin.is(Op::Member, "xyww");
  if (EqualsW && IsWhole && Planned.Why.Kind == Use::Position &&
      Values.strip(Planned.Why.At->Values[0]) == Values.strip(Id) && !Values.constant(Id))
    throw Unspellable{"this position comes from code that is not in view"};
  return EqualsW;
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
  const auto SpaceOf = [&](const Action &Each) { return Values.Sources[Each.Why.From].DepthSpace; };
  std::set<Span> Agreeing;
  for (const auto &[Other, Its] : Plan.Actions)
    if (Values[Other].Origin.data().Token.Begin == Literal.data().Token.Begin && Its.sameEdit(Planned) &&
        !Its.Conflicts && (!SpacesMayDiffer || SpaceOf(Its) == SpaceOf(Planned)))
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
  if (const std::optional<double> W = Values.constant(Planned.Why.W);
      W && hasW(Planned.To) && slopeOf(Planned.To) * Old + offsetOf(Planned.To) * *W == Old)
    return;
  const Node Parent = Literal.parent();
  if (Parent.is(Op::Assign) && shapeOf(Code.typeOf(Parent[0])).IsInteger)
    throw Unspellable{"it stands for the bits of a depth, which must be given as those of a float"};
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
    const Term &Stored = Values[Current.Kind == TermKind::Read ? Values.operand(Id, 0) : 0];
    if (Current.Width < 4 && Vector.is(Op::Member) && isSwizzle(Vector.text()) && Stored.Width == 4 &&
        Stored.Lane == 2)
      return std::optional(Phrase::of(Vector[0]).member("w"));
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
  const bool IsStored =
      (Parent.is(Op::Assign, "=") && isSimple(Parent[0]) && !Parent.has(Inexact)) ||
      (Parent.is(Op::Var) && !Parent.has(Const) && Files.around(At.span()).text()[Parent.span().End] == ';');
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
  const double Offset = IsFar ? 0 : offsetOf(Planned.To) - Slope * offsetOf(Planned.From);
  convertWhole(At, Offset == 0 ? Scaled : Phrase::binary(Scaled, '+', Vector(0, Offset)), Out);
}

} // namespace revz
