// From an expression to its type.
#include "lib/flow/program/Resolver.h"
#include "lib/source/Words.h"

#include <algorithm>
#include <llvm/Support/SaveAndRestore.h>

namespace revz {

static constexpr int MaxAliasDepth = 12;

static bool isSmartPointer(std::string_view Spelling) {
  return Spelling.ends_with('>') &&
         hasWord(baseName(Spelling), {"ptr", "pointer", "ref", "reference", "optional", "atomic", "scope"});
}

/// The unnamed Record or Enum that a declaration such as `struct {...} a, b;` refers to.
static Node unnamedTypeBefore(Node Declaration) {
  for (size_t Index = Declaration.indexInParent(); Index-- > 0;) {
    const Node Sibling = Declaration.parent()[Index];
    if (Sibling.is(Op::Record, "") || Sibling.is(Op::Enum, ""))
      return Sibling;
    if (!Sibling.is(Declaration.op()))
      break;
  }
  return {};
}

ResolvedType Resolver::resolve(std::string_view Spelling, Node Context, int Depth) {
  ResolvedType Result{std::string(Spelling), Context, {}};
  if (Spelling.ends_with(']') || Depth > MaxAliasDepth || !Context)
    return Result;
  if (Spelling.empty()) {
    if (Context.is(Op::Var) || Context.is(Op::Alias))
      Result.Declaration = unnamedTypeBefore(Context);
    return Result;
  }
  if (const auto Arguments = templateArguments(Spelling); !Arguments.empty() && isSmartPointer(Spelling))
    return resolve(Arguments[0], Context, Depth + 1);
  if (isNumberType(Spelling))
    return Result;
  Nodes Found = lookUp(Context, baseName(Spelling), qualifierOf(Spelling), Want::Type);
  std::erase(Found, Context.is(Op::Alias) ? Context : Node());
  if (Found.empty())
    return Result;
  if (!Found[0].is(Op::Alias)) {
    Result.Declaration = Found[0];
    return Result;
  }
  if (Spelling.ends_with('>')) // An alias template: its arguments say more than its pattern.
    return Result;
  ResolvedType Target = resolve(Found[0].detail(), Found[0], Depth + 1);
  if (Target.Spelling.empty())
    Target.Spelling = Spelling;
  return Target;
}

ResolvedType Resolver::elementOf(const ResolvedType &Container) {
  const bool IsArray = Container.Spelling.ends_with(']');
  const std::string Element = elementType(Container.Spelling);
  if (IsArray || !Element.empty())
    return resolve(Element, Container.Context);
  for (const Node Subscript : lookUpMember(Container.Declaration, "operator[]", Want::Value))
    return resolve(Subscript.detail(), Subscript);
  return Container; // Pointers are not part of a spelling.
}

ResolvedType Resolver::declaredType(Node Declaration) {
  if (Declaration.is(Op::Enumerator))
    return {std::string(Declaration.parent().text()), Declaration, Declaration.parent()};
  if (Declaration.detail() != "auto")
    return resolve(Declaration.detail(), Declaration);
  if (Declaration.is(Op::Function)) {
    const Nodes Returned = returnsOf(Declaration);
    return Returned.empty() ? ResolvedType() : typeOf(Returned[0]);
  }
  if (Declaration.parent().is(Op::ForEach))
    return elementOf(typeOf(Declaration.parent()[1]));
  const Node Value = Declaration.initializer();
  return typeOf(Value.is(Op::List) ? Value[0] : Value);
}

ResolvedType Resolver::constructedType(Node Call) {
  if (!Call[0].is(Op::Empty))
    return {};
  const std::string_view Name = Call.text(), Qualifier = Call.detail();
  const auto Arguments = templateArguments(Qualifier);
  if (!Arguments.empty() && hasWord(Name, {"make", "new", "create"}))
    return resolve(Arguments[0], Call);
  const size_t Bracket = std::min(Qualifier.find('<'), Qualifier.size());
  std::string Spelling(Qualifier.substr(0, Bracket));
  Spelling.append(Spelling.empty() ? "" : "::").append(Name).append(Qualifier.substr(Bracket));
  return resolve(Spelling, Call);
}

ResolvedType Resolver::callType(Node Call) {
  const std::string_view Name = Call.text();
  if (const Node Operand = withoutCasts(Call); Operand != Call && !isNumberType(Name))
    return typeOf(Operand);
  const bool HasReceiver = !Call[0].is(Op::Empty);
  if (HasReceiver && isOneOf(Name, {"at", "front", "back", "data", "begin", "emplace_back", "top"}))
    if (const ResolvedType &Container = typeOf(Call[0]); !elementType(Container.Spelling).empty())
      return elementOf(Container);
  const Nodes &Meant = meaningsOf(Call);
  if (!Meant.empty() && Meant[0].is(Op::Function) && Meant[0].text() != ownerOf(Meant[0]).text()) {
    const Nodes &Fitting = overloadsOf(Call);
    ResolvedType Returned = typeOf(Fitting.empty() ? Meant[0] : Fitting[0]);
    const auto Arguments = templateArguments(Call.detail());
    if (Returned.Declaration || Returned.Spelling.size() > 1 || Arguments.empty())
      return Returned;
    return resolve(Arguments[0], Call); // The `T` of `get<T>()`.
  }
  if (HasReceiver)
    return isOneOf(Name, {"get", "Get", "value", "lock"}) ? typeOf(Call[0]) : ResolvedType();
  if (Name == "create" && !Call.detail().empty() && !Call.detail().ends_with('>'))
    return resolve(Call.detail(), Call);
  // A call to an unknown name may construct a library's type.
  return Meant.empty() || Meant[0].is(Op::Function) ? constructedType(Call) : ResolvedType();
}

bool takesArguments(Node Record) {
  ReadLog::note(Lookup::Declaration, Record.text(), Record.unit().path());
  const auto Unheard = ReadLog::pause();
  return std::ranges::any_of(Record.children(Op::Function), [&](Node Method) {
    return Method.text() == Record.text() && Method.child(Op::Param);
  });
}

Node Resolver::fieldFilledBy(Node Element) {
  const Node Record = typeOf(Element.parent()).Declaration;
  const std::optional<size_t> Position = positionOf(Element);
  if (!Record.is(Op::Record) || !Position || Element.is(Op::Designator))
    return {};
  const bool IsCopy =
      Element.parent().size() <= 2 && !Element.is(Op::List) && typeOf(Element).Declaration == Record;
  if (takesArguments(Record) || IsCopy)
    return {};
  const auto Heard = ReadLog::resume();
  const Nodes Fields = fieldsOf(Record);
  return *Position < Fields.size() ? canonical(Fields[*Position]) : Node();
}

ResolvedType Resolver::typeOfElement(Node Element) {
  const Node Parent = Element.parent();
  if (Parent.is(Op::Call) && isOneOf(Parent.text(), {"push_back", "emplace_back", "push"}))
    return elementOf(typeOf(Parent[0]));
  for (const Node Function : overloadsOf(Parent))
    if (const Nodes Parameters = Function.children(Op::Param); positionOf(Element) < Parameters.size())
      return typeOf(Parameters[positionOf(Element).value_or(0)]);
  const ResolvedType &Outer = typeOf(Parent);
  if (!Outer.Spelling.ends_with(']') && elementType(Outer.Spelling).empty())
    return typeOf(fieldFilledBy(Element));
  const bool AreDoubleBraces = baseName(Outer.Spelling) == "array" && argumentsOf(Parent).size() == 1 &&
                               (Element[0].is(Op::List) || Element[0].is(Op::Call));
  return AreDoubleBraces ? Outer : elementOf(Outer);
}

ResolvedType Resolver::expectedType(Node List) {
  const Node Parent = List.parent();
  switch (Parent.op()) {
  case Op::Var:
  case Op::Param:
  case Op::Cast:
  case Op::Designator:
    return typeOf(Parent);
  case Op::Assign:
    if (Parent[0].is(Op::Name) && !declarationOf(Parent[0])) // A base's initializer.
      return resolve(Parent[0].text(), Parent);
    return typeOf(Parent[0]);
  case Op::Return:
    return functionAround(List).is(Op::Function) ? typeOf(functionAround(List)) : ResolvedType();
  case Op::List:
  case Op::Call:
    return typeOfElement(List);
  default:
    return {};
  }
}

static std::string literalType(std::string_view Text) {
  if (Text == "true" || Text == "false")
    return "bool";
  return Text.starts_with("0x") || Text.find_first_of(".eE") == std::string_view::npos ? "int" : "float";
}

ResolvedType Resolver::computeType(Node Expression) {
  switch (Expression.op()) {
  case Op::Var:
  case Op::Param:
  case Op::Function:
  case Op::Enumerator:
  case Op::Alias:
  case Op::Cast:
    return declaredType(Expression);
  case Op::Number:
    return {literalType(Expression.text())};
  case Op::Name:
    if (Expression.text() == "this") {
      const Node Record = ownerOf(Expression.enclosing(Op::Function));
      return {std::string(Record.text()), Record, Record};
    }
    [[fallthrough]];
  case Op::Member:
  case Op::Designator:
    if (const Node Declaration = declarationOf(Expression))
      return typeOf(Declaration);
    // A field of a library's type has some type, so its own fields are none of the project's.
    return {Expression.is(Op::Name) ||
                    typeOf(Expression.is(Op::Member) ? Expression[0] : Expression.parent()).Spelling.size() <=
                        1
                ? ""
                : Foreign};
  case Op::Index:
    return elementOf(typeOf(Expression[0]));
  case Op::Call:
    return callType(Expression);
  case Op::List:
    return expectedType(Expression);
  case Op::Unary:
    return Expression.text() == "!" ? ResolvedType{"bool"} : typeOf(Expression[0]);
  case Op::Binary:
    if (isOneOf(Expression.text(), {"<", ">", "<=", ">=", "==", "!=", "&&", "||"}))
      return {"bool"};
    if (const ResolvedType &Left = typeOf(Expression[0]);
        !isNumberType(Left.Spelling) || (typeOf(Expression[1]).Spelling == "int"))
      return Left;
    return typeOf(Expression[1]);
  case Op::Assign:
    return typeOf(Expression[0]);
  case Op::Select:
    return typeOf(Expression[typeOf(Expression[1]).Spelling.empty() ? 2 : 1]);
  default:
    return {};
  }
}

const ResolvedType &Resolver::typeOf(Node Expression) {
  static const ResolvedType Unknown;
  if (!Expression || Nesting > MaxNesting)
    return Unknown;
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  return Types.get(Expression, [&] { return computeType(Expression); });
}

} // namespace revz
