#include "lib/flow/Syntax.h"

#include "lib/source/Words.h"

namespace revz {

std::vector<Node> argumentsOf(Node Call) {
  std::vector<Node> Arguments;
  for (size_t Index = Call.is(Op::Call) ? 1 : 0; Index < Call.size(); ++Index)
    Arguments.push_back(Call[Index]);
  return Arguments;
}

Node designated(Node List, std::string_view Field) {
  for (const Node Element : List)
    if (Element.is(Op::Designator, Field))
      return Element[0];
  return {};
}

std::optional<size_t> positionOf(Node Argument) {
  const Node Parent = Argument.parent();
  if (Parent.is(Op::List))
    return Argument.indexInParent();
  if (Parent.is(Op::Call) && Parent[0] != Argument)
    return Argument.indexInParent() - 1;
  return std::nullopt;
}

static void collectReturns(Node Statement, std::vector<Node> &Values) {
  if (Statement.is(Op::Return) && Statement[0])
    Values.push_back(Statement[0]);
  else if (Statement.op() >= Op::Block && Statement.op() < Op::Return)
    for (const Node Child : Statement)
      collectReturns(Child, Values);
}

std::vector<Node> returnsOf(Node Function) {
  std::vector<Node> Values;
  collectReturns(Function.child(Op::Block), Values);
  return Values;
}

Node functionAround(Node Inner) {
  Node Outer = Inner.parent();
  while (Outer && !Outer.is(Op::Function) && !Outer.is(Op::Lambda))
    Outer = Outer.parent();
  return Outer;
}

static bool lendsItsFields(Node Record) {
  if (!Record.is(Op::Record, "") || !Record.parent().is(Op::Record))
    return false;
  const Node Next = Record.parent()[Record.indexInParent() + 1];
  return !Next.is(Op::Var) || !baseName(Next.detail()).empty();
}

Node recordAround(Node Field) {
  Node Record = Field.parent();
  while (lendsItsFields(Record))
    Record = Record.parent();
  return Record.is(Op::Record) ? Record : Node();
}

std::vector<Node> fieldsOf(Node Record) {
  std::vector<Node> Fields;
  for (const Node Member : Record.children(Op::Var, Op::Record)) {
    if (Member.is(Op::Var) && !Member.has(Static))
      Fields.push_back(Member);
    else if (lendsItsFields(Member))
      Fields.push_back(Member.child(Op::Var));
  }
  return Fields;
}

bool isLocal(Node Declaration) { return !Declaration.parent().is(Op::Record) && functionAround(Declaration); }

Node assignedTo(Node Target) {
  const Node Parent = Target.parent();
  return Parent.is(Op::Assign, "=") && Parent[0] == Target ? Parent[1] : Node();
}

Node withoutCasts(Node Expression) {
  if (Expression.is(Op::Cast))
    return withoutCasts(Expression[0]);
  if (Expression.is(Op::Call) && Expression.size() == 2 && !Expression.argument(0).is(Op::Designator) &&
      (isNumberType(Expression.text()) ||
       isOneOf(Expression.text(), {"move", "forward", "to_underlying", "static_cast"})))
    return withoutCasts(Expression.argument(0));
  return Expression;
}

static std::string_view qualifiedName(std::string_view Type) {
  return Type.substr(0, Type.find_first_of("<["));
}

std::string_view baseName(std::string_view Type) {
  const std::string_view Name = qualifiedName(Type);
  return Name.substr(Name.rfind(':') + 1);
}

std::string_view qualifierOf(std::string_view Type) {
  const std::string_view Name = qualifiedName(Type);
  const size_t End = Name.rfind("::");
  return End == std::string_view::npos ? std::string_view() : Name.substr(0, End);
}

std::vector<std::string_view> templateArguments(std::string_view Type) {
  std::vector<std::string_view> Arguments;
  size_t Start = 0;
  int Depth = 0;
  for (size_t At = 0; At < Type.size(); ++At) {
    if (Depth == 1 && (Type[At] == ',' || Type[At] == '>')) {
      Arguments.push_back(Type.substr(Start, At - Start));
      Start = At + 1;
    }
    if (Type[At] == '<' && Depth++ == 0)
      Start = At + 1;
    else if (Type[At] == '>' && --Depth == 0)
      break;
  }
  return Arguments;
}

std::string elementType(std::string_view Type) {
  if (Type.ends_with(']'))
    return std::string(Type.substr(0, Type.rfind('[')));
  const std::vector<std::string_view> Arguments = templateArguments(Type);
  if (Arguments.empty())
    return {};
  if (mentions(baseName(Type), {"map"}))
    return std::string(Arguments[Arguments.size() > 1 ? 1 : 0]);
  return std::string(
      mentions(baseName(Type), {"vector", "array", "list", "span", "deque", "queue", "stack", "set", "pool"})
          ? Arguments[0]
          : "");
}

bool isNumberType(std::string_view Type) {
  return !Type.ends_with(']') &&
         isOneOf(baseName(Type),
                 {"float",   "double",   "half",     "int",     "uint",        "unsigned", "long",
                  "short",   "size_t",   "int32_t",  "int64_t", "uint8_t",     "uint16_t", "uint32_t",
                  "int16_t", "uint64_t", "FLOAT",    "INT",     "UINT",        "DWORD",    "GLfloat",
                  "GLint",   "GLuint",   "GLdouble", "GLenum",  "unsignedint", "GLclampf", "GLclampd"});
}

} // namespace revz
