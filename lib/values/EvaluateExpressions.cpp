#include "lib/source/Words.h"
#include "lib/values/Evaluator.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

Value Evaluator::evaluate(Node Expression) {
  switch (Expression.op()) {
  case Op::Number:
    return constant(Expression.number().value_or(0), Expression);
  case Op::Name:
  case Op::Member:
  case Op::Index:
    return read(peek(Expression), Expression);
  case Op::Unary:
    return evaluateUnary(Expression);
  case Op::Binary:
    return evaluateBinary(Expression, Expression.text());
  case Op::Assign:
    return evaluateAssign(Expression);
  case Op::Select: {
    const TermId Tested = condition(Expression[0]);
    const auto Arm = [&](Node Written) {
      Value Held = evaluate(Written);
      return Held.Numbers.empty() && Held.Type.empty() && !Held.Parts && !Held.isMatrix()
                 ? asNumbers(Held, Written)
                 : Held;
    };
    const Value Then = Arm(Expression[1]);
    return choose(Tested, Then, Arm(Expression[2]), Expression);
  }
  case Op::Cast:
    return construct(Expression.detail(), Expression, 0);
  case Op::List:
    return construct({}, Expression, 0);
  case Op::Designator:
    return evaluate(Expression[0]);
  case Op::Call:
    return evaluateCall(Expression);
  case Op::Lambda:
    return {.Declaration = Expression};
  case Op::Unknown: {
    Lanes Inside;
    for (const Node Part : Expression)
      if (Part.op() >= Op::Number)
        Inside.append(flatten(evaluate(Part)));
      else
        execute(Part);
    sink(SinkKind::Escape, "unknown", Expression, Inside);
    return unknown(Expression, Inside);
  }
  default:
    return {.Name = Expression.text()};
  }
}

Value Evaluator::evaluateAs(std::string_view Type, Node Expression) {
  if (Expression.is(Op::List))
    return construct(Type, Expression, 0);
  Value Result = evaluate(Expression);
  const TypeShape Shape = shapeOf(Type);
  if (Shape.isVector()) {
    if (Result.Loose || Result.Numbers.empty())
      Result = widen(Result, Expression, Shape.Width);
    Result.Numbers.resize(Shape.Width, Result.Numbers.back());
    Result.Loose = false;
  } else if (Shape.isMatrix()) {
    Result.Numbers.clear();
  }
  return Result;
}

Value Evaluator::evaluateUnary(Node Expression) {
  const std::string_view Operator = Expression.text();
  const Node Operand = Expression[0];
  if (const std::optional<double> Literal = Operand.number(); Literal && isOneOf(Operator, {"-", "+"}))
    return constant(Operator == "-" ? -*Literal : *Literal, Expression);
  if (Operator == "*" || Operator == "&")
    return read(peek(Operand), Expression);
  Value Held = evaluate(Operand);
  if (Operator == "+" || (Operator == "-" && Held.isMatrix()))
    return Held;
  if (Operator == "-")
    return combine(TermKind::Neg, Expression, Held);
  Value Result = combine(TermKind::Function, Expression, Held, Operator);
  if (Operator == "++" || Operator == "--")
    update(Operand, Result);
  return Result;
}

Value Evaluator::evaluateBinary(Node Expression, std::string_view Operator) {
  Value Left = evaluate(Expression[0]);
  Value Right = evaluate(Expression[1]);
  if (Operator == ",")
    return Right;
  if (Operator == "*")
    return multiply(std::move(Left), std::move(Right), Expression, Expression[0], Expression[1], false);
  if (Left.isMatrix() || Right.isMatrix())
    return Left.isMatrix() ? Left : Right;
  const TermKind Kind = Operator == "+"                                         ? TermKind::Add
                        : Operator == "-"                                       ? TermKind::Sub
                        : Operator == "/"                                       ? TermKind::Div
                        : isOneOf(Operator, {"<", ">", "<=", ">=", "==", "!="}) ? TermKind::Compare
                                                                                : TermKind::Function;
  return combine(Kind, Expression, {asNumbers(Left, Expression[0]), asNumbers(Right, Expression[1])},
                 Operator);
}

Value Evaluator::evaluateAssign(Node Expression) {
  const std::string_view Operator = Expression.text();
  Value New;
  if (Operator != "=") {
    New = evaluateBinary(Expression, Operator.substr(0, Operator.size() - 1));
  } else {
    const Node Target = Expression[0];
    const bool IsPlainName = Target.is(Op::Name) || (Target.is(Op::Member) && !isSwizzle(Target.text()));
    New = evaluateAs(IsPlainName ? peek(Target).Type : std::string_view(), Expression[1]);
  }
  New = wrap(TermKind::Define, std::move(New), Expression);
  assign(Expression[0], New);
  return Expression.parent().op() >= Op::Number ? read(New, Expression) : New;
}

Value Evaluator::multiply(Value Left, Value Right, Node At, Node LeftNode, Node RightNode,
                          bool IsMatrixProduct) {
  for (Value *Side : {&Left, &Right}) {
    const bool IsUntyped = Side->Numbers.empty() && !shapeOf(Side->Type).Width && !Side->Name.empty();
    if ((Side->isMatrix() || IsUntyped) && !(Side->Hints & (Projects | Unprojects | Inverted)))
      Side->Hints |= matrixHintsOf(Side->Name);
    const Value &Other = Side == &Left ? Right : Left;
    const bool MeetsVector = Other.Numbers.size() > 2 || Other.isMatrix();
    if (IsUntyped && (IsMatrixProduct ? MeetsVector || Side == &Left
                                      : (Side->Hints & (Projects | Unprojects)) && MeetsVector))
      Side->Hints |= IsMatrix;
  }
  // Nobody scales a homogeneous point by a number, so what multiplies one is a matrix.
  for (Value *Side : {&Left, &Right})
    if (const Lanes &Point = (Side == &Left ? Right : Left).Numbers;
        Point.size() == 4 && Out.constant(Point[3]) == 1.0 && !Out.constant(Point[0]) && !Side->isMatrix() &&
        (Side->Loose || (Side->Numbers.empty() && !shapeOf(Side->Type).Width))) {
      const std::string_view Name =
          Side->Name.empty() ? (Side == &Left ? LeftNode : RightNode).text() : Side->Name;
      *Side = {.Name = Name, .Hints = static_cast<uint8_t>(Side->Hints | matrixHintsOf(Name) | IsMatrix)};
    }
  if (Left.isMatrix() && Right.isMatrix())
    return {.Name = Out.keep(llvm::Twine(Left.Name.substr(0, 80)) + "*" + Right.Name.substr(0, 80)),
            .Type = Left.Type,
            .Declaration = (Right.Hints & Projects) ? Right.Declaration : Left.Declaration,
            .Hints = static_cast<uint8_t>(Left.Hints | Right.Hints | IsMatrix)};
  if (Left.isMatrix() || Right.isMatrix()) {
    const Value &Matrix = Left.isMatrix() ? Left : Right, &Vector = Left.isMatrix() ? Right : Left;
    if (Vector.Numbers.size() == 1 && !Vector.Loose)
      return Matrix;
    const unsigned Columns = shapeOf(Matrix.Type).Columns;
    const Node Written = Left.isMatrix() ? RightNode : LeftNode;
    const bool KnowsWidth = Vector.Numbers.size() > 1;
    return transform(Matrix,
                     KnowsWidth ? Vector.Numbers : widen(Vector, Written, Columns ? Columns : 4).Numbers, At);
  }
  return combine(IsMatrixProduct ? TermKind::Function : TermKind::Mul, At,
                 {asNumbers(Left, LeftNode), asNumbers(Right, RightNode)}, "*");
}

Value Evaluator::transform(const Value &Matrix, Lanes Input, Node At) {
  sink(SinkKind::Plain, "matrix", At, flatten(Matrix));
  const TypeShape Shape = shapeOf(Matrix.Type);
  const size_t Width = Shape.Width == Shape.Columns  ? Input.size()
                       : Input.size() == Shape.Width ? Shape.Columns
                                                     : Shape.Width;
  const SourceId Id = Out.add(Source{.Kind = SourceKind::Transform,
                                     .Name = Matrix.Name,
                                     .Origin = At,
                                     .Declaration = Matrix.Declaration,
                                     .Operands = std::move(Input),
                                     .Width = static_cast<uint8_t>(Width),
                                     .Hints = Matrix.Hints});
  return Value::of(lanesOf(Id));
}

Value Evaluator::constructVector(TypeShape Shape, Node At, size_t FirstArgument) {
  Arguments Given;
  size_t Known = 0;
  std::optional<size_t> Flexible;
  for (size_t Index = FirstArgument; Index < At.size(); ++Index) {
    Given.push_back(evaluate(At[Index]));
    if (!Flexible && (Given.back().Loose || Given.back().Numbers.empty()))
      Flexible = Given.size() - 1;
    else
      Known += std::max<size_t>(Given.back().Numbers.size(), 1);
  }
  Lanes All;
  for (size_t Index = 0; Index < Given.size(); ++Index) {
    const size_t Width = Index == Flexible && Known < Shape.Width ? Shape.Width - Known : 1;
    const bool IsOpen = Index == Flexible || Given[Index].Numbers.empty();
    All.append((IsOpen ? widen(Given[Index], At[FirstArgument + Index], Width) : Given[Index]).Numbers);
  }
  if (All.empty())
    All = constant(0, {}).Numbers;
  All.resize(Shape.Width, All.back());
  Value Result = Value::of(std::move(All));
  return Shape.IsInteger ? combine(TermKind::Function, At, Result, "int") : Result;
}

/// A constructor call, a cast or a list. Its arguments are the children of At from FirstArgument on.
Value Evaluator::construct(std::string_view Type, Node At, size_t FirstArgument) {
  const TypeShape Shape = shapeOf(Type);
  if (Shape.isVector())
    return constructVector(Shape, At, FirstArgument);
  const bool Converts = At.size() == FirstArgument + 1 && !At.has(Braced) && !Type.ends_with(']');
  if (Converts && (Shape.isMatrix() || !At.is(Op::Call))) {
    Value Given = evaluate(At[FirstArgument]);
    if (Given.Numbers.empty() || (!Shape.isMatrix() && !recordOf(Type))) {
      Given.Type = Type.empty() || !Given.Numbers.empty() ? Given.Type : Type;
      return Given;
    }
    return {.Name = Type, .Type = Type};
  }

  const std::vector<Node> Fields = recordOf(Type).children(Op::Var);
  auto Parts = std::make_shared<Value::PartList>();
  Value Result{.Name = Type, .Type = Type};
  for (size_t Index = 0; FirstArgument + Index < At.size(); ++Index) {
    const Node Given = At[FirstArgument + Index];
    const Node Field = Index < Fields.size() ? Fields[Index] : Node();
    const std::string_view Key = Given.is(Op::Designator) ? Given.text()
                                 : Field                  ? Field.text()
                                                          : Out.keep(llvm::Twine(Index));
    // The extra braces of a std::array.
    if (At.size() == FirstArgument + 1 && Given.is(Op::List) && Type.find("array<") != std::string_view::npos)
      return construct(Type, Given, 0);
    Parts->emplace_back(Key, evaluateAs(Field ? Field.detail() : elementOf(Type), Given));
    if (Shape.isMatrix())
      for (const TermId Cell : Parts->back().second.Numbers)
        if (const Source &Part = Out.sourceOf(Out.strip(Cell));
            Part.Kind == SourceKind::Uniform && Shape.Width == 2)
          Result.Hints |= Part.Hints | matrixHintsOf(Part.Name);
  }
  if (!Parts->empty())
    Result.Parts = std::move(Parts);
  // A product takes no notice of the matrix's cells, so an edit could change them unseen.
  if (Shape.isMatrix() && At.unit().isShader()) {
    Lanes Computed = flatten(Result);
    llvm::erase_if(Computed, [&](TermId Cell) {
      return Out[Cell].Carries || Out[Out.strip(Cell)].Kind <= TermKind::Lane;
    });
    sink(SinkKind::Plain, "matrix", At, std::move(Computed));
  }
  return Result;
}

} // namespace revz
