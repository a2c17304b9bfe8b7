#include "lib/values/Speller.h"

#include "lib/source/Words.h"
#include "lib/values/Types.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

Node Speller::exact(Node Expression) const {
  if (!Expression)
    throw Unspellable{"it has no text of its own"};
  if (Expression.has(Inexact))
    throw Unspellable{"it is only a part of a macro's expansion"};
  return Expression;
}

const Action *Speller::actionOf(TermId Id) const {
  const auto Found = Plan.Actions.find(Id);
  return Found == Plan.Actions.end() ? nullptr : &Found->second;
}

bool Speller::isSameInAllLanes(TermId Id) const {
  const TermId First = Id - Values[Id].Lane;
  for (TermId Lane = First; Lane < First + Values[Id].Width; ++Lane)
    if (Live[Lane] && (!actionOf(Lane) || !actionOf(Lane)->sameEdit(*actionOf(Id))))
      return false;
  return true;
}

/// Cheap to repeat, and with no effect.
bool Speller::isSimple(Node Expression) const {
  bool Simple = Expression.span().End - Expression.span().Begin < 60;
  Expression.walk([&](Node Part) {
    Simple &= Part.is(Op::Name) || Part.is(Op::Member) || Part.is(Op::Index) || Part.is(Op::Number);
  });
  return Simple;
}

Phrase Speller::component(Node Vector, unsigned First, unsigned Count) const {
  const bool IsSwizzled = Vector.is(Op::Member) && isSwizzle(Vector.text()) &&
                          First + Count <= Vector.text().size() && Vector.text().size() > 1 &&
                          !Vector[0].has(Inexact);
  return Phrase::of(IsSwizzled ? Vector[0] : Vector)
      .member((IsSwizzled ? Vector.text() : "xyzw").substr(First, Count));
}

std::string Speller::vectorType(Node Expression, unsigned Width) const {
  if (Expression.unit().isShader())
    return (Expression.unit().info().Lang == Language::Hlsl ? "float" : "vec") + std::to_string(Width);
  // The host's own name for such a vector, from the value or from what it is combined into.
  for (Node Around = Expression; Around.op() >= Op::Number || Around.is(Op::Var); Around = Around.parent()) {
    const Node Declared = Around.is(Op::Var) ? Around : Code.declarationOf(Around);
    std::string Type =
        shapeOf(Declared.detail()).isVector() ? std::string(Declared.detail()) : Code.typeOf(Around);
    if (shapeOf(Type).isVector() && shapeOf(Type).Width == Width && !mentions(Type, {"xmvector"}))
      return Type;
  }
  throw Unspellable{"the type of the vector is not known"};
}

/// One edit, so that the edits inside either argument move with it.
Edit Speller::swapArguments(Node First, Node Second) const {
  const Span A = exact(First).span(), B = exact(Second).span();
  return {{A.Path, A.Begin, B.End}, {B, Span{A.Path, A.End, B.Begin}, A}};
}

/// `z < 0 || z > 1` is its own mirror.
static bool isHalfOfSymmetricTest(Node Test) {
  const auto Bound = [](Node Compare) {
    return Compare[1].has(FromMacro) ? std::nullopt : Compare[1].number();
  };
  Node Chain = Test;
  while ((Chain.parent().is(Op::Binary, "||") || Chain.parent().is(Op::Binary, "&&")) &&
         Chain.parent().text() == Test.parent().text())
    Chain = Chain.parent();
  bool Found = false;
  Chain.walk([&](Node Other) {
    Found |= Other.is(Op::Binary) && Other.parent().text() == Test.parent().text() && Bound(Test) &&
             Bound(Other) && *Bound(Test) + *Bound(Other) == 1 &&
             isOneOf(Other.text(), {"<", ">", "<=", ">="}) && Other.text()[0] != Test.text()[0] &&
             Other.text().size() == Test.text().size() && Other[0].text() == Test[0].text() &&
             Other[0][0].text() == Test[0][0].text();
  });
  return Found;
}

void Speller::flipComparison(TermId Id, Spelling &Out) const {
  const Node At = Values[Id].Origin;
  std::string Operator(At.text());
  if (At.is(Op::Call, "step")) {
    Out.Edits.push_back(swapArguments(At.argument(0), At.argument(1)));
    return;
  }
  if (Operator.starts_with("less"))
    Operator.replace(0, 4, "greater");
  else if (Operator.starts_with("greater"))
    Operator.replace(0, 7, "less");
  else if (Operator[0] == '<' || Operator[0] == '>')
    Operator[0] = Operator[0] == '<' ? '>' : '<';
  else
    return;
  Out.Edits.push_back({At.token(), {Operator}});
}

void Speller::flipExtreme(TermId Id, Spelling &Out) const {
  const Node At = Values[Id].Origin;
  std::string Name(At.text());
  const bool IsMin = Values[Id].Kind == TermKind::Min;
  Name.replace(Name.rfind(IsMin ? "in" : "ax"), 2, IsMin ? "ax" : "in");
  Out.Edits.push_back({At.token(), {Name}});
  if (mentions(Name, {"atomic", "interlocked"}))
    Out = {Out.Edits, Fix::Review, "the value that the memory starts with must be mirrored too"};
}

void Speller::flipBias(TermId Id, Spelling &Out) const {
  const Node At = Values[Id].Origin;
  const size_t Side = Plan.Shapes[Values.operand(Id, 0)].Natural == Form::Plain ? 1 : 0;
  const bool Halves = isHalved(Plan.Shapes[Id].Natural);
  const char Flipped = Values[Id].Kind == TermKind::Add ? '-' : '+';
  if (!Halves && Side == 0) {
    Out.Edits.push_back({At.token(), {Flipped + std::string(At.text().substr(1))}});
    return;
  }
  const Node Amount = exact(At[1 - Side]);
  const NumberStyle Number(At);
  const std::optional<double> Literal = Amount.has(FromMacro) ? std::nullopt : Amount.number();
  const Phrase Scaled = !Halves   ? Phrase::of(Amount)
                        : Literal ? Number(*Literal / 2)
                                  : Phrase::binary(Number(0.5), '*', Phrase::of(Amount));
  if (isCompoundAssignment(At) && Side == 0)
    Out.Edits.push_back(
        {exact(At).span(),
         Phrase::of(At[0]).append(Phrase::text({' ', Flipped, '=', ' '})).append(Scaled).Pieces});
  else
    Out.Edits.push_back(
        replaceExpression(exact(At), Phrase::binary(Phrase::of(exact(At[Side])), Flipped, Scaled)));
}

/// Gives one lane of each constant in a remap the value that does nothing.
void Speller::neutralizeConstants(TermId Id, Spelling &Out) const {
  const Term &Current = Values[Id];
  const NumberStyle Number(Current.Origin);
  const double Neutral = Current.Kind == TermKind::Mul || Current.Kind == TermKind::Div;
  for (const auto &[Side, Operand] : llvm::enumerate(Values.operands(Id))) {
    if (Plan.Shapes[Operand].Leaves) {
      if (Plan.Shapes[Operand].Leaf != Operand)
        neutralizeConstants(Operand, Out);
      continue;
    }
    const Node Literal = exactOrigin(Operand), Whole = exact(Current.Origin[Side]);
    if (Values[Operand].Kind != TermKind::Constant)
      throw Unspellable{"the remap of z cannot be parted from that of x and y"};
    if (Whole.is(Op::Call) && Whole.argumentCount() > 1 && Literal.parent() == Whole) {
      Out.Edits.push_back(replaceExpression(Literal, Number(Neutral)));
      continue;
    }
    std::vector<Phrase> Parts(Current.Width, Phrase::of(Literal));
    Parts[Current.Lane] = Number(Neutral);
    Out.Edits.push_back(
        replaceExpression(Whole, Phrase::list(vectorType(Whole, Current.Width) + "(", Parts, ")")));
  }
}

/// Removes a statement with its line, if nothing but a comment shares that.
std::optional<Edit> Speller::removeLine(Node Statement) const {
  const SourceFile &File = Files.around(Statement.span());
  const Span Whole = Statement.span();
  const uint32_t Start = File.lineStart(Whole.Begin), End = File.lineEnd(Whole.End);
  llvm::StringRef Rest = llvm::StringRef(File.text()).slice(Whole.End, End);
  if (!Statement.parent().is(Op::Block) || Statement.has(Inexact) || !Start ||
      Start + File.indentation(Start).size() != Whole.Begin || !Rest.consume_front(";") ||
      !(Rest.trim().empty() || Rest.trim().starts_with("//")))
    return std::nullopt;
  return Edit{{Whole.Path, File.lineEnd(Start - 1), End}, {}};
}

/// `float z = depth;` is not worth its line: the uses of z can name depth.
bool Speller::dropAlias(Node Variable, Node Original, Spelling &Out) const {
  const std::optional<Edit> Removal =
      Variable.is(Op::Var) && Original.is(Op::Name) ? removeLine(Variable) : std::nullopt;
  if (!Removal || Variable.detail() != Code.declarationOf(Original).detail())
    return false;
  // Every mention of either name must be one that the edit knows of, also in branches that are off.
  const Span Scope{Removal->Where.Path, Removal->Where.End, Variable.parent().span().End};
  const std::vector<Node> &Uses = Code.usesOf(Variable);
  const auto IsWritten = [](Node Use) {
    return Use.has(FromMacro) ||
           (wholeAccess(Use).parent().is(Op::Assign) && wholeAccess(Use).indexInParent() == 0);
  };
  const uint32_t LastUse = Uses.empty() ? 0 : statementOf(Uses.back()).span().Begin;
  const bool OriginalChanges = llvm::any_of(Original.unit().named(Original.text()), [&](Node Use) {
    return Scope.contains(Use.span()) && Use.span().Begin < LastUse && (Use.is(Op::Var) || IsWritten(Use));
  });
  if (Uses.empty() || OriginalChanges || llvm::any_of(Uses, IsWritten) || !Code.changesOf(Variable).empty() ||
      Uses.back().enclosing(Op::Loop) != Variable.enclosing(Op::Loop) ||
      Files.text(Scope).find('#') != std::string_view::npos)
    return false;
  Out.Edits.push_back(*Removal);
  for (const Node Use : Uses)
    Out.Edits.push_back({Use.token(), {std::string(Original.text())}});
  return true;
}

/// `vec3(uv, d) * 2.0 - 1.0` becomes `vec3(uv * 2.0 - 1.0, d)`.
static std::optional<Edit> remapOtherArguments(Node Remap, Node Depth) {
  const Node Built = Depth.parent();
  size_t Calls = 0;
  Remap.walk([&](Node Part) { Calls += Part.is(Op::Call) && !isWithin(Part, Built); });
  if (!Built.is(Op::Call) || !isWithin(Built, Remap) || Built.argumentCount() < 2 || Built.has(Inexact) ||
      Calls || isCompoundAssignment(Remap))
    return std::nullopt;
  const Span Outer = Remap.span(), Inner = Built.span();
  std::vector<Phrase> Parts;
  for (const Node Argument : argumentsOf(Built)) {
    Phrase Remapped{{Span{Outer.Path, Outer.Begin, Inner.Begin}}};
    Remapped.append(Phrase::of(Argument).atLeast(Precedence::Product))
        .append({{Span{Outer.Path, Inner.End, Outer.End}}});
    Parts.push_back(Argument == Depth ? Phrase::of(Depth) : Remapped);
  }
  return Edit{Outer, Phrase::list(std::string(Built.text()) + "(", Parts, ")").Pieces};
}

void Speller::stripRemap(TermId Id, Spelling &Out) const {
  const TermId LeafId = Plan.Shapes[Id].Leaf;
  const Node At = exactOrigin(Id), Leaf = exactOrigin(LeafId), Statement = At.parent();
  const bool AssignsToItself =
      Statement.is(Op::Assign, "=") && Files.text(Statement[0].span()) == Files.text(Leaf.span());
  if (isSameInAllLanes(Id) && Values[Id].Width == Values[LeafId].Width) {
    if (!dropAlias(Statement, Leaf, Out))
      Out.Edits.push_back((AssignsToItself ? removeLine(Statement) : std::nullopt)
                              .value_or(replaceExpression(At, Phrase::of(Leaf))));
    return;
  }
  const bool IsShader = At.unit().isShader();
  if (const std::optional<Edit> Split =
          IsShader && Values[LeafId].Width == 1 ? remapOtherArguments(At, Leaf) : std::nullopt) {
    Out.Edits.push_back(*Split);
    return;
  }
  if (!AssignsToItself || findIn(At, [](Node Part) { return Part.is(Op::Call); }) || !IsShader ||
      Values[Id].Width != 3 || Values[Id].Lane != 2)
    return neutralizeConstants(Id, Out);
  for (const Node Vector : {exact(Statement[0]), Leaf})
    Out.Edits.push_back({Vector.span(), component(Vector, 0, 2).Pieces});
}

/// Makes the step's edits, or returns the text that replaces the whole expression.
std::optional<Phrase> Speller::spellStep(TermId Id, const Action &Planned, Spelling &Out) const {
  const Node At = Values[Id].Origin;
  switch (Planned.Core) {
  case Step::FlipComparison:
    flipComparison(Id, Out);
    break;
  case Step::FlipExtreme:
    flipExtreme(Id, Out);
    break;
  case Step::SwapBounds:
    Out.Edits.push_back(swapArguments(At.argument(1), At.argument(2)));
    break;
  case Step::SwapEnds:
    Out.Edits.push_back(swapArguments(At.argument(0), At.argument(1)));
    break;
  case Step::FlipBias:
    flipBias(Id, Out);
    break;
  case Step::StripRemap:
    stripRemap(Id, Out);
    break;
  case Step::Rewrite:
    rewrite(Id, Planned, Out);
    break;
  case Step::SwapOperands: {
    const Phrase Swapped = Phrase::binary(Phrase::of(exact(At[1])), '-', Phrase::of(exact(At[0])));
    return isHalved(Plan.Shapes[Values.operand(Id, 0)].Natural)
               ? Phrase::binary(NumberStyle(At)(2), '*', Swapped)
               : Swapped;
  }
  case Step::Negate:
    return Phrase::of(exact(At)).negated();
  default:
    break;
  }
  return std::nullopt;
}

Spelling Speller::spell(TermId Id) const {
  const Action &Planned = *actionOf(Id);
  const Term &Current = Values[Id];
  const Node Test = Values[Planned.Why.Consumer].Origin;
  if (Planned.Why.Kind == Use::Comparison && Test.is(Op::Binary) &&
      (Current.Origin == Test || Current.Origin == Test[1]) &&
      Plan.Shapes[Planned.Why.Peer].Natural == Form::Depth && isHalfOfSymmetricTest(Test))
    return {};
  if (Planned.Conflicts)
    return {{}, Fix::None, "the same text also serves other values, or the same depth in another way"};
  Spelling Out;
  try {
    const std::optional<Phrase> Stepped = spellStep(Id, Planned, Out);
    if (Planned.From == Planned.To) {
      if (Stepped)
        convertWhole(exactOrigin(Id), *Stepped, Out);
    } else if (Current.Kind == TermKind::Constant) {
      convertConstant(Id, Planned, Out);
    } else if (Current.Kind == TermKind::Lane && Values.sourceOf(Id).Kind < SourceKind::Fetch) {
      throw Unspellable{"it has no text of its own"};
    } else if (Current.Width == 1 || (isSameInAllLanes(Id) && !hasW(Planned.From) && !hasW(Planned.To))) {
      convertWhole(exactOrigin(Id), converted(Id, Planned, Stepped.value_or(Phrase::of(Current.Origin))),
                   Out);
    } else {
      convertLane(Id, Planned, Out);
    }
  } catch (const Unspellable &Obstacle) {
    return {{}, Fix::None, Obstacle.Why};
  }
  return Out;
}

} // namespace revz
