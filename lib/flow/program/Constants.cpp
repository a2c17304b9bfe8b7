// The value of an expression that has only one.
#include "lib/flow/program/Resolver.h"
#include "lib/source/Words.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/SaveAndRestore.h>
#include <numbers>

namespace revz {

using Value = std::optional<double>;

/// A call in progress, whose arguments give the callee's parameters their values.
struct Resolver::Frame {
  Node Call;
  Node Callee;
  const Frame *Outer;
  int Depth;
};

static constexpr int MaxCallDepth = 4;

static Value libraryConstant(std::string_view Name) {
  return llvm::StringSwitch<Value>(Name)
      .Cases("TRUE", "VK_TRUE", "GL_TRUE", "True", 1)
      .Cases("FALSE", "VK_FALSE", "GL_FALSE", "False", 0)
      .Cases("FLT_MAX", "D3D11_FLOAT32_MAX", "D3D12_FLOAT32_MAX", FLT_MAX)
      .Case("FLT_EPSILON", FLT_EPSILON)
      .Case("INFINITY", INFINITY)
      .Cases("M_PI", "XM_PI", std::numbers::pi)
      .Default(std::nullopt);
}

static bool isInteger(std::string_view Spelling) {
  return isNumberType(Spelling) && !mentions(Spelling, {"float", "double", "half", "clamp"});
}

static Value applyBitwise(std::string_view Operator, double Left, double Right) {
  if (Left < 0 || Right < 0 || Left > 0x1p53 || Right > 0x1p53)
    return std::nullopt;
  const auto A = static_cast<uint64_t>(Left), B = static_cast<uint64_t>(Right);
  const std::optional<uint64_t> Bits = llvm::StringSwitch<std::optional<uint64_t>>(Operator)
                                           .Case("|", A | B)
                                           .Case("&", A & B)
                                           .Case("<<", A << (B % 64))
                                           .Case(">>", A >> (B % 64))
                                           .Default(std::nullopt);
  return Bits ? Value(static_cast<double>(*Bits)) : std::nullopt;
}

static Value apply(std::string_view Operator, double Left, double Right) {
  return llvm::StringSwitch<Value>(Operator)
      .Case("+", Left + Right)
      .Case("-", Left - Right)
      .Case("*", Left * Right)
      .Case("/", Right == 0 ? std::nullopt : Value(Left / Right))
      .Case("==", Left == Right)
      .Case("!=", Left != Right)
      .Case("<", Left < Right)
      .Case(">", Left > Right)
      .Case("<=", Left <= Right)
      .Case(">=", Left >= Right)
      .Case("&&", Left != 0 && Right != 0)
      .Case("||", Left != 0 || Right != 0)
      .Default(applyBitwise(Operator, Left, Right));
}

/// Only what is written once is evaluated again for each call, which keeps loops out of the recursion.
static bool dependsOnCaller(Node Declaration, Node Callee) {
  return Callee && functionAround(Declaration) == Callee &&
         (Declaration.is(Op::Param) || Declaration.has(Const));
}

Value Resolver::commonValue(const Nodes &Choices, const Frame *Caller) {
  Value Common;
  for (const Node Choice : Choices) {
    const Value Next = evaluate(Choice, Caller);
    if (!Next || (Common && Common != Next))
      return std::nullopt;
    Common = Next;
  }
  return Common;
}

Value Resolver::evaluateEnumerator(Node Enumerator) {
  const size_t Position = Enumerator.indexInParent();
  double Steps = 0;
  for (size_t At = Position + 1; At-- > 0 && Enumerator.parent()[At].is(Op::Enumerator); ++Steps)
    if (const Node Written = Enumerator.parent()[At].initializer()) {
      const Value Start = constantOf(Written);
      return Start ? Value(*Start + Steps) : std::nullopt;
    }
  return Steps - 1;
}

Value Resolver::evaluateVariable(Node Declaration, const Frame *Caller) {
  if (Declaration.is(Op::Enumerator))
    return evaluateEnumerator(Declaration);
  const bool IsHlslUniform =
      Declaration.unit().info().Lang == Language::Hlsl && !isLocal(Declaration) && !Declaration.has(Static);
  if (IsHlslUniform || Declaration.tag("uniform") || Declaration.parent().tag("block"))
    return std::nullopt;
  Value Result;
  if (Caller && Declaration.parent() == Caller->Callee && Declaration.is(Op::Param)) {
    if (std::ranges::none_of(usesOf(Declaration),
                             [](Node Use) { return static_cast<bool>(assignedTo(Use)); }))
      Result = evaluate(argumentFor(Caller->Call, Declaration), Caller->Outer);
  } else {
    Result = commonValue(valuesOf(Declaration), isLocal(Declaration) ? Caller : nullptr);
  }
  return Result && (Declaration.has(Const) || changesOf(Declaration).empty()) ? Result : std::nullopt;
}

Value Resolver::evaluateBinary(Node Expression, const Frame *Caller) {
  const Value Left = evaluate(Expression[0], Caller);
  const Value Right = Left ? evaluate(Expression[1], Caller) : std::nullopt;
  const Value Result = Left && Right ? apply(Expression.text(), *Left, *Right) : std::nullopt;
  const bool Truncates = Result && Expression.text() == "/" && isInteger(typeOf(Expression[0]).Spelling) &&
                         isInteger(typeOf(Expression[1]).Spelling);
  return Truncates ? std::trunc(*Result) : Result;
}

Value Resolver::evaluateCall(Node Call, const Frame *Caller) {
  if (Call.text() == "infinity" && Call.detail().find("numeric_limits") != std::string_view::npos)
    return INFINITY;
  const Nodes &Targets = calleesOf(Call);
  const int Depth = Caller ? Caller->Depth + 1 : 0;
  if (Targets.empty() || Depth > MaxCallDepth)
    return std::nullopt;
  Value Common;
  for (const Node Callee : Targets) {
    const Frame Inner{Call, Callee, Caller, Depth};
    const Value Next = commonValue(returnsOf(Callee), &Inner);
    if (!Next || (Common && Common != Next))
      return std::nullopt;
    Common = Next;
  }
  return Common;
}

Value Resolver::evaluate(Node Expression, const Frame *Caller) {
  if (Nesting > MaxNesting)
    return std::nullopt;
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (const Node Operand = withoutCasts(Expression); Operand != Expression) {
    const Value Inner = evaluate(Expression[Expression.size() - 1], Caller);
    return Inner && isInteger(typeOf(Expression).Spelling) ? std::trunc(*Inner) : Inner;
  }
  switch (Expression.op()) {
  case Op::Number:
    return Expression.number();
  case Op::List:
    return Expression.size() == 1 ? evaluate(Expression[0], Caller) : std::nullopt;
  case Op::Name:
  case Op::Member:
    if (const Node Declaration = declarationOf(Expression))
      return dependsOnCaller(Declaration, Caller ? Caller->Callee : Node())
                 ? evaluateVariable(Declaration, Caller)
                 : constantOf(Declaration);
    return Expression.is(Op::Name) ? libraryConstant(Expression.text()) : std::nullopt;
  case Op::Var:
  case Op::Param:
  case Op::Enumerator:
    return evaluateVariable(Expression, Caller);
  case Op::Unary:
    if (const Value Operand = evaluate(Expression[0], Caller);
        Operand && isOneOf(Expression.text(), {"+", "-", "!"}))
      return apply(Expression.text() == "!" ? "==" : Expression.text(), 0, *Operand);
    return std::nullopt;
  case Op::Binary:
    return evaluateBinary(Expression, Caller);
  case Op::Select:
    if (const Value Condition = evaluate(Expression[0], Caller))
      return evaluate(Expression[*Condition != 0 ? 1 : 2], Caller);
    return commonValue({Expression[1], Expression[2]}, Caller);
  case Op::Call:
    return evaluateCall(Expression, Caller);
  default:
    return std::nullopt;
  }
}

Value Resolver::constantOf(Node Expression) {
  if (Expression.is(Op::Number))
    return Expression.number();
  return Constants.get(Expression, [&] { return evaluate(Expression, nullptr); });
}

} // namespace revz
