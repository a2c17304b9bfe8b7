#include "lib/shader/NearCpp.h"

#include "lib/source/Words.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

NearCpp::NearCpp(const ShaderView &Tokens, std::span<const Declaration> Outline)
    : Tokens(Tokens), Groups(Tokens.size()) {
  addValues(Outline);
}

const Declaration *NearCpp::localAt(uint32_t NameAt) const {
  const auto Found = Locals.find(NameAt);
  return Found == Locals.end() ? nullptr : &Found->second;
}

uint32_t NearCpp::parenthesesAround(TokenRange Expression) const {
  uint32_t Pairs = 0;
  while (Pairs < Expression.Begin && Groups[Expression.Begin - Pairs - 1] &&
         Tokens.skip(Expression.Begin - Pairs - 1) == Expression.End + Pairs + 1)
    ++Pairs;
  return Pairs;
}

void NearCpp::emit(std::string_view Text, TokenRange For) {
  const Range Where{0, For.Begin, For.End};
  Code.push_back({.Kind = tokenKindOf(Text), .Text = Text, .Spelled = Where, .Written = Where});
}

uint32_t NearCpp::copy(uint32_t At) {
  // No template arguments are left, and `<=` cannot be taken for the start of any.
  emit(Tokens[At] == "^^" ? "||" : Tokens[At] == "<" ? "<=" : Tokens[At], {At, At + 1});
  return At + 1;
}

bool NearCpp::isBalanced(TokenRange Part) const {
  int Unclosed = 0;
  for (uint32_t At = Part.Begin; At < Part.End; ++At) {
    const char First = Tokens[At][0];
    if (First == '(' || First == '[' || First == '{') {
      if (Tokens.skip(At) == At + 1)
        return false;
      ++Unclosed;
    }
    Unclosed -= First == ')' || First == ']' || First == '}';
  }
  return Unclosed == 0;
}

void NearCpp::addValues(std::span<const Declaration> Scope) {
  for (const Declaration &Each : Scope) {
    if (Each.Kind == Op::Record || Each.Kind == Op::Alias || Each.Kind == Op::Enum)
      Types.insert(Each.Name);
    addValues(Each.Members);
    if (Each.Value.empty())
      continue;
    if (!isBalanced(Each.Value)) {
      LeftOut.push_back(Each.Value);
      continue;
    }
    const TokenRange Name{Each.NameAt, Each.NameAt + 1};
    emit("float", Name);
    emit("d", Name);
    if (Each.Kind == Op::Function) {
      emit("(", Name);
      emit(")", Name);
      for (uint32_t At = Each.Value.Begin; At < Each.Value.End;)
        At = addStatementStart({At, Each.Value.End});
    } else {
      emit("=", Name);
      addExpression(Each.Value);
      emit(";", {Each.Value.End - 1, Each.Value.End});
    }
  }
}

static bool opensStatement(std::string_view Word) {
  return isOneOf(Word, {"if", "for", "while", "do", "switch", "return"});
}

/// Adds all of a simple statement, or what comes before a nested one. Returns the index after it.
uint32_t NearCpp::addStatementStart(TokenRange Rest) {
  const uint32_t At = Rest.Begin;
  const std::string_view Word = Tokens[At];
  if (isOneOf(Word, {"{", "}", ";", "else", "do", "break", "continue"}))
    return copy(At);
  if (isOneOf(Word, {"if", "for", "while", "switch"}) && Tokens[At + 1] == "(")
    return addControl(At);
  if (Word == "case" || (Word == "default" && Tokens[At + 1] == ":") || Word == "return") {
    const uint32_t End = Tokens.find(Rest, {Word == "return" ? ";" : ":", "}"});
    addExpression({copy(At), End});
    return Tokens[End] == ":" ? copy(End) : End;
  }
  // An attribute, or a macro for one: `[unroll]`, `UNITY_BRANCH`.
  const uint32_t Next = Tokens[At + 1] == "[" ? Tokens.skip(At + 1) : At + 1;
  if (Word == "[" || (Tokens.isIdentifier(At) && opensStatement(Tokens[Next])))
    return Tokens.skip(At);
  return addSimpleStatement(Rest);
}

uint32_t NearCpp::addControl(uint32_t Keyword) {
  TokenRange Head = Tokens.inside(copy(Keyword));
  copy(Keyword + 1);
  if (Tokens[Keyword] == "for")
    Head.Begin = Tokens[Head.Begin] == ";" ? copy(Head.Begin) : addSimpleStatement(Head);
  addExpression(Head);
  return copy(Head.End);
}

uint32_t NearCpp::addSimpleStatement(TokenRange Rest) {
  // The use of a macro from a missing header needs no semicolon.
  const uint32_t AfterMacro = Tokens[Rest.Begin + 1] == "(" ? Tokens.skip(Rest.Begin + 1) : Rest.Begin + 1;
  if (!opensStatement(Tokens[AfterMacro]))
    if (std::vector<Declaration> Declared = localDeclarationsAt(Tokens, Rest); !Declared.empty())
      return addLocals(std::move(Declared));
  uint32_t End = Tokens.find(Rest, {";", "}"});
  if (Tokens.isIdentifier(Rest.Begin) && (Tokens.isIdentifier(AfterMacro) || Tokens[AfterMacro] == "{") &&
      (Tokens.looksLikeMacro(Rest.Begin) || AfterMacro > Rest.Begin + 1))
    End = AfterMacro;
  addExpression({Rest.Begin, End});
  if (Tokens[End] == ";")
    return copy(End);
  emit(";", {End - 1, End});
  return End;
}

uint32_t NearCpp::addLocals(std::vector<Declaration> Declared) {
  const TokenRange Statement = Declared.front().Statement;
  bool IsFirst = true;
  for (Declaration &Each : Declared) {
    if (llvm::any_of(Each.Members, [](const Declaration &Member) { return !Member.Value.empty(); }) ||
        (Each.Kind != Op::Var && !Each.Value.empty()))
      LeftOut.push_back(Each.Whole);
    if (Each.Kind != Op::Var)
      continue;
    const TokenRange Name{Each.NameAt, Each.NameAt + 1};
    emit(std::exchange(IsFirst, false) ? "float" : ",", {Each.Whole.Begin, Each.Whole.Begin + 1});
    emit("d", Name);
    if (!Each.Value.empty()) {
      emit("=", Name);
      addExpression(Each.Value);
    }
    Locals.emplace(Name.Begin, std::move(Each));
  }
  emit(";", {Statement.End - 1, Statement.End});
  return Statement.End;
}

bool NearCpp::isCast(uint32_t Opener) const {
  const TokenRange Inside = Tokens.inside(Opener);
  const uint32_t Type = Inside.Begin + isOneOf(Tokens[Inside.Begin], {"const", "unsigned"});
  if (!Tokens.isIdentifier(Type))
    return false;
  uint32_t End = Tokens.skipTemplateArguments(Tokens.skipQualifiedName(Type));
  while (Tokens[End] == "[")
    End = Tokens.skip(End);
  const uint32_t Next = End + 1;
  return End == Inside.End && (isNumericType(Tokens[Type]) || Tokens.isIdentifier(Next) ||
                               Tokens.isNumber(Next) || isOneOf(Tokens[Next], {"(", "!", "~"}) ||
                               (Types.contains(Tokens[Type]) && isOneOf(Tokens[Next], {"-", "+"})));
}

void NearCpp::addExpression(TokenRange Part) {
  bool FollowsOperand = false;
  for (uint32_t At = Part.Begin; At < Part.End;) {
    const std::string_view Text = Tokens[At];
    const bool IsOperand = Tokens.isIdentifier(At) || Tokens.isNumber(At) || Tokens.isString(At);
    if (Text == "template") {
      ++At;
    } else if (IsOperand) {
      uint32_t End = Tokens.isIdentifier(At) ? Tokens.skipCallee(At) : At + 1;
      while (Tokens.isString(At) && Tokens.isString(End))
        ++End;
      emit("v", {At, End});
      At = End;
    } else if (Text == "(" && !FollowsOperand && isCast(At)) {
      const TokenRange Type = Tokens.inside(At);
      copy(At);
      emit("float", Type);
      At = copy(Type.End);
    } else {
      Groups[At] = Text == "(" && !FollowsOperand;
      At = copy(At);
    }
    FollowsOperand = IsOperand || Text == ")" || Text == "]";
  }
}

} // namespace revz
