#include "lib/shader/Condition.h"
#include "lib/shader/Declarators.h"
#include "lib/shader/spirv/Syntax.h"
#include "lib/source/Words.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/SaveAndRestore.h>

namespace revz {

/// How tightly an infix operator binds. Negative for any other token.
static int levelOf(std::string_view Operator) {
  // Doubling leaves room for GLSL's `^^` between `||` and `&&`.
  if (const int Precedence = precedenceOf(Operator))
    return 2 * Precedence;
  return llvm::StringSwitch<int>(Operator)
      .Case(",", 0)
      .Cases("=", "+=", "-=", "*=", "/=", "%=", AssignmentLevel)
      .Cases("?", "&=", "|=", "^=", "<<=", ">>=", AssignmentLevel)
      .Case("^^", 3)
      .Default(-1);
}

uint32_t Syntax::readExpression(int Loosest) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  const uint32_t Begin = At;
  uint32_t Left = readOperand();
  for (int Level = levelOf(Tokens[At]); Level >= Loosest; Level = levelOf(Tokens[At])) {
    SyntaxNode Next{.Kind = Level == AssignmentLevel ? Op::Assign : Op::Binary,
                    .Text = std::string(Tokens[At]),
                    .Token = take(),
                    .Children = {Left}};
    if (Next.Text == "?") {
      Next.Kind = Op::Select;
      Next.Text.clear();
      Next.Children.push_back(readExpression());
      expect(":");
    }
    Next.Children.push_back(readExpression(Level == AssignmentLevel ? Level : Level + 1));
    Next.Whole = {Begin, At};
    Left = add(std::move(Next));
  }
  return Left;
}

bool Syntax::isCast() const {
  const std::string_view Type = Tokens[At + 1];
  return Tokens[At] == "(" && Tokens[At + 2] != "(" && skipType(Tokens, At + 1) == Tokens.inside(At).End &&
         (isNumericType(Type) || TypeNames.contains(std::string(Type)) || Tokens[At + 2] == "<");
}

uint32_t Syntax::readOperand() {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  checkNesting(Depth);
  const uint32_t Begin = At;
  SyntaxNode Prefixed;
  if (isCast()) {
    Prefixed = {Op::Cast, "", Tokens.shader().spelling(Tokens.inside(At)), {}, Tokens.inside(At)};
    At = Tokens.skip(At);
  } else if (isOneOf(Tokens[At], {"-", "+", "!", "~", "++", "--"})) {
    Prefixed = {Op::Unary, std::string(Tokens[At]), "", {}, take()};
  } else {
    uint32_t Operand = readPrimary();
    while (isOneOf(Tokens[At], {".", "[", "++", "--"}))
      Operand = readPostfix(Operand);
    return Operand;
  }
  Prefixed.Children = {readOperand()};
  Prefixed.Whole = {Begin, At};
  return add(std::move(Prefixed));
}

void Syntax::readElements(std::string_view Closer, NodeList &Into) {
  while (!accept(Closer)) {
    Into.push_back(readExpression(AssignmentLevel));
    if (Tokens[At] != Closer)
      expect(",");
  }
}

uint32_t Syntax::readPrimary() {
  const uint32_t Begin = At;
  if (accept("(")) {
    const uint32_t Inner = readExpression();
    expect(")");
    ++Nodes[Inner].Parentheses;
    return Inner;
  }
  if (accept("{")) {
    NodeList Elements;
    readElements("}", Elements);
    return add({Op::List, "", "", {Begin, At}, {Begin, Begin + 1}, Elements});
  }
  if (Tokens.isNumber(At)) {
    const TokenRange Literal = take();
    return add({Op::Number, std::string(Tokens[Begin]), "", Literal, Literal});
  }
  if (!Tokens.isIdentifier(At))
    throw Declined("expected an operand", At);
  return readNamed();
}

/// A name, or a call of a function or constructor.
uint32_t Syntax::readNamed() {
  const uint32_t Begin = At;
  const uint32_t NameEnd = Tokens.skipQualifiedName(At);
  At = Tokens.skipCallee(At);
  // `vec2[3](...)` and `vector<float, 2>(...)` are named by their whole type.
  const TokenRange Name{At > NameEnd ? Begin : NameEnd - 1, At};
  SyntaxNode Named{.Kind = Op::Name,
                   .Text = Tokens.shader().spelling(Name),
                   .Detail = Name.Begin > Begin ? Tokens.shader().spelling({Begin, Name.Begin - 1}) : "",
                   .Token = Name};
  if (accept("(")) {
    Named.Kind = Op::Call;
    Named.Children = {add({})};
    readElements(")", Named.Children);
  }
  Named.Whole = {Begin, At};
  return add(std::move(Named));
}

uint32_t Syntax::readPostfix(uint32_t Object) {
  SyntaxNode Next{.Kind = Op::Unary, .Text = std::string(Tokens[At]), .Token = take(), .Children = {Object}};
  if (Next.Text == "[") {
    Next.Kind = Op::Index;
    Next.Text.clear();
    Next.Children.push_back(readExpression());
    expect("]");
  } else if (Next.Text == ".") {
    if (!Tokens.isIdentifier(At) || Tokens.skipCallee(At) > At + 1)
      throw Declined("expected a field or method", At);
    Next.Text = Tokens[At];
    Next.Token = take();
    Next.Kind = accept("(") ? Op::Call : Op::Member;
    if (Next.Kind == Op::Call)
      readElements(")", Next.Children);
  }
  Next.Whole = {Nodes[Object].withParentheses().Begin, At};
  return add(std::move(Next));
}

} // namespace revz
