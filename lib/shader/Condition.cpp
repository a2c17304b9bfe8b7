#include "lib/shader/Condition.h"

#include "lib/shader/RawLexer.h"

#include <llvm/ADT/StringSwitch.h>

namespace revz {
int precedenceOf(std::string_view Operator) {
  return llvm::StringSwitch<int>(Operator)
      .Case("||", 1)
      .Case("&&", 2)
      .Case("|", 3)
      .Case("^", 4)
      .Case("&", 5)
      .Cases("==", "!=", 6)
      .Cases("<", "<=", ">", ">=", 7)
      .Cases("<<", ">>", 8)
      .Cases("+", "-", 9)
      .Cases("*", "/", "%", 10)
      .Default(0);
}

namespace {

int64_t calculate(std::string_view Operator, int64_t Left, int64_t Right) {
  const auto A = static_cast<uint64_t>(Left), B = static_cast<uint64_t>(Right);
  return static_cast<int64_t>(llvm::StringSwitch<uint64_t>(Operator)
                                  .Case("||", A || B)
                                  .Case("&&", A && B)
                                  .Case("|", A | B)
                                  .Case("^", A ^ B)
                                  .Case("&", A & B)
                                  .Case("==", A == B)
                                  .Case("!=", A != B)
                                  .Case("<", Left < Right)
                                  .Case("<=", Left <= Right)
                                  .Case(">", Left > Right)
                                  .Case(">=", Left >= Right)
                                  .Case("<<", A << B % 64)
                                  .Case(">>", A >> B % 64)
                                  .Case("+", A + B)
                                  .Case("-", A - B)
                                  .Case("*", A * B)
                                  .Case("/", B ? A / B : 0)
                                  .Default(B ? A % B : 0));
}

class Evaluator {
public:
  Evaluator(const std::string &Text, ConditionScope &Scope, int &Steps)
      : Lexer(Text), Current(Lexer.next()), Scope(Scope), Steps(Steps) {}

  ConditionValue whole() {
    const ConditionValue Value = binary(1);
    return Current ? unsupported() : Value;
  }

private:
  RawToken take() { return std::exchange(Current, Lexer.next()); }
  bool take(std::string_view Text) { return Current == Text && take(); }

  ConditionValue unsupported() {
    Scope.noteUnsupported();
    return {};
  }

  ConditionValue binary(int Lowest) {
    ConditionValue Left = operand();
    while (precedenceOf(Current.Text) >= Lowest) {
      const std::string_view Operator = take().Text;
      Left = combine(Operator, Left, binary(precedenceOf(Operator) + 1));
    }
    return Left;
  }

  ConditionValue combine(std::string_view Operator, ConditionValue Left, ConditionValue Right) {
    const bool IsLogical = Operator == "||" || Operator == "&&", Decisive = Operator == "||";
    if (IsLogical && (Left.is(Decisive) || Right.is(Decisive)))
      return {Decisive};
    if (!Left.isOpen() && !Right.isOpen())
      return {calculate(Operator, Left.Number, Right.Number)};
    if (!Left.isOpen())
      std::swap(Left, Right);
    if (!IsLogical && !Right.isOpen())
      Scope.noteConstant(Left.Needs, Right.Number);
    return Left;
  }

  ConditionValue operand() {
    if (--Steps < 0)
      return unsupported();
    const RawToken First = take();
    if (First == "(") {
      const ConditionValue Inner = binary(1);
      return take(")") ? Inner : unsupported();
    }
    if (First == "!" || First == "-" || First == "+") {
      const ConditionValue Inner = operand();
      return {First == "!" ? !Inner.Number : calculate(First.Text, 0, Inner.Number), Inner.Needs};
    }
    if (First.isIdentifier())
      return First == "defined" ? isDefined() : valueOf(First.Text);
    int64_t Number = 0;
    return llvm::StringRef(First.Text).rtrim("uUlL").getAsInteger(0, Number) ? unsupported()
                                                                             : ConditionValue{Number};
  }

  ConditionValue isDefined() {
    const bool HasParentheses = take("(");
    const ConditionScope::Macro Found = Scope.lookUp(take().Text);
    return HasParentheses && !take(")") ? unsupported()
                                        : ConditionValue{Found.Replacement != nullptr, Found.Needs};
  }

  ConditionValue valueOf(std::string_view Name) {
    if (Name == "true" || Name == "false")
      return {Name == "true"};
    const ConditionScope::Macro Found = Scope.lookUp(Name);
    return Found.Replacement ? Evaluator(*Found.Replacement, Scope, Steps).whole()
                             : ConditionValue{0, Found.Needs};
  }

  RawLexer Lexer;
  RawToken Current;
  ConditionScope &Scope;
  int &Steps;
};

} // namespace

ConditionValue evaluateCondition(const std::string &Condition, ConditionScope &Scope) {
  // Also ends macros that are defined through each other.
  int Steps = 1000;
  return Evaluator(Condition, Scope, Steps).whole();
}

} // namespace revz
