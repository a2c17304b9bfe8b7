#include "lib/links/Access.h"

#include "lib/source/Words.h"

#include <algorithm>

namespace revz {

static bool holdsStatements(Node Parent) {
  switch (Parent.op()) {
  case Op::File:
  case Op::Namespace:
  case Op::Record:
  case Op::Function:
  case Op::Block:
  case Op::If:
  case Op::Loop:
  case Op::ForEach:
  case Op::Switch:
    return true;
  default:
    return !Parent;
  }
}

Node statementOf(Node Place) {
  while (!holdsStatements(Place.parent()))
    Place = Place.parent();
  return Place;
}

bool isWithin(Node Inner, Node Outer) {
  while (Inner && Inner != Outer)
    Inner = Inner.parent();
  return static_cast<bool>(Inner);
}

bool covers(Node Outer, const Span &Where) {
  const Range &Whole = Outer.data().Whole;
  return Outer && Whole.Begin <= Where.Begin && Where.End <= Whole.End && Outer.path() == Where.Path;
}

static Node innermost(Node Outer, const Span &Where) {
  for (const Node Child : Outer)
    if (!Child.is(Op::Branch) && covers(Child, Where))
      return innermost(Child, Where);
  return Outer;
}

Node nodeAt(const Unit &Code, const Span &Where) { return innermost(Code.root(), Where); }

/// The operand of something that only hands its operand over, else null.
static Node unwrap(Node Wrapper) {
  if (Wrapper.is(Op::Cast) || Wrapper.is(Op::Unary, "&") || Wrapper.is(Op::Unary, "*"))
    return Wrapper[0];
  if (!Wrapper.is(Op::Call))
    return {};
  if (Wrapper.argumentCount() == 1 && isOneOf(Wrapper.text(), {"IID_PPV_ARGS", "value_ptr", "move"}))
    return Wrapper.argument(0);
  const bool IsAccessor = isOneOf(
      Wrapper.text(), {"get", "Get", "data", "c_str", "put", "GetAddressOf", "ReleaseAndGetAddressOf"});
  return IsAccessor && Wrapper.argumentCount() == 0 && !Wrapper[0].is(Op::Empty) ? Wrapper[0] : Node();
}

Node objectOf(Node Expression) {
  while (const Node Inner = unwrap(Expression))
    Expression = Inner;
  return Expression;
}

Node callTaking(Node Place) {
  while (Place && unwrap(Place.parent()) == Place)
    Place = Place.parent();
  return Place.parent().is(Op::Call) && Place.indexInParent() > 0 ? Place.parent() : Node();
}

Node findIn(Node Root, llvm::function_ref<bool(Node)> Matches) {
  if (Root && Matches(Root))
    return Root;
  for (const Node Child : Root)
    if (const Node Found = findIn(Child, Matches))
      return Found;
  return {};
}

AccessPath accessPathOf(Node Expression) {
  AccessPath Path;
  Node At = objectOf(Expression);
  while (At.is(Op::Index) || (At.is(Op::Member) && !objectOf(At[0]).is(Op::Name, "this"))) {
    if (At.is(Op::Member))
      Path.Fields.push_back(At.text());
    At = objectOf(At[0]);
  }
  if (At.is(Op::Name) || At.is(Op::Member) || At.is(Op::Var))
    Path.Root = At;
  std::ranges::reverse(Path.Fields);
  return Path;
}

Node wholeAccess(Node Use) {
  while ((Use.parent().is(Op::Member) || Use.parent().is(Op::Index)) && Use.parent()[0] == Use)
    Use = Use.parent();
  return Use;
}

} // namespace revz
