#include "lib/flow/Origins.h"

#include "lib/flow/Syntax.h"
#include "lib/source/Words.h"

#include <algorithm>

namespace revz {

using Nodes = std::vector<Node>;
using Opacity = llvm::function_ref<bool(Node)>;

/// The parameter that Callee returns on every path, or null.
static Node returnedParameter(const Program &Code, Node Callee) {
  Node Common;
  for (const Node Returned : returnsOf(Callee)) {
    const Node Declaration = Code.declarationOf(withoutCasts(Returned));
    if (!Declaration.is(Op::Param) || Declaration.parent() != Callee || (Common && Common != Declaration))
      return {};
    Common = Declaration;
  }
  const auto IsWritten = [](Node Use) { return Use.parent().is(Op::Assign) && Use.parent()[0] == Use; };
  return std::ranges::any_of(Code.usesOf(Common), IsWritten) ? Node() : Common;
}

static std::optional<Nodes> sourcesOfCall(const Program &Code, Node Call, Opacity IsOpaque) {
  Nodes Sources;
  for (const Node Callee : Code.calleesOf(Call)) {
    if (Callee.is(Op::Function) && Callee.text() == Code.ownerOf(Callee).text())
      return std::nullopt;
    const Node Parameter = returnedParameter(Code, Callee);
    if (!Parameter && IsOpaque(Callee))
      return Call.size() == 1 && Call.text() == "data" ? std::optional(Nodes{Call[0]}) : std::nullopt;
    Sources.push_back(Parameter ? Code.argumentFor(Call, Parameter) : Callee);
  }
  if (!Sources.empty())
    return Sources;
  if (Call.text() == "value_or")
    return Nodes{Call[0], Call.argument(0)};
  if (Call.size() == 1 && isOneOf(Call.text(), {"value", "get", "data"}))
    return Nodes{Call[0]};
  // `Op(x)`, for an enumeration.
  const bool Converts = Call.size() == 2 && Call[0].is(Op::Empty) &&
                        (Code.recordOf(Call).is(Op::Enum) || isNumberType(Code.typeOf(Call)));
  return Converts ? std::optional(Nodes{Call.argument(0)}) : std::nullopt;
}

static std::optional<Nodes> sourcesOfElement(const Program &Code, Node Element, Opacity IsOpaque) {
  const Node Table = Code.declarationOf(Element[0]);
  if (IsOpaque(Table))
    return std::nullopt;
  const std::optional<double> Position = Code.constantOf(Element[1]);
  Nodes Sources;
  for (const Node List : Code.valuesOf(Table)) {
    if (!List.is(Op::List))
      return std::nullopt;
    for (size_t At = 0; At < List.size(); ++At)
      if (!Position || *Position == static_cast<double>(At))
        Sources.push_back(List[At]);
  }
  for (const Node Use : Code.usesOf(Table))
    if (const Node Stored = assignedTo(Use.parent()); Stored && Use.parent().is(Op::Index))
      if (const auto At = Code.constantOf(Use.parent()[1]); !Position || !At || At == Position)
        Sources.push_back(Stored);
  return Sources.empty() ? std::nullopt : std::optional(Sources);
}

std::optional<Nodes> sourcesOf(const Program &Code, Node Value) {
  return sourcesOf(Code, Value, [&](Node Declaration) { return Code.isGeneralPurpose(Declaration); });
}

std::optional<Nodes> sourcesOf(const Program &Code, Node Value, Opacity IsOpaque) {
  if (const Node Operand = withoutCasts(Value); Operand != Value)
    return Nodes{Value[Value.size() - 1]};
  switch (Value.op()) {
  case Op::Var:
    return Code.valuesOf(Value);
  case Op::Param: {
    Nodes Values = Code.valuesOf(Value);
    if (const Node Default = Code.defaultOf(Value); Default && std::ranges::count(Values, Default) == 0)
      Values.push_back(Default);
    return Values;
  }
  case Op::Function:
  case Op::Lambda:
    return returnsOf(Value);
  case Op::Name:
  case Op::Member:
    if (const Node Declaration = Code.declarationOf(Value);
        Declaration && !Declaration.is(Op::Enumerator) && !IsOpaque(Declaration))
      return Nodes{Declaration};
    return std::nullopt;
  case Op::Select:
    return Nodes{Value[1], Value[2]};
  case Op::Assign:
    return Value.text() == "=" ? std::optional(Nodes{Value[1]}) : std::nullopt;
  case Op::Unary:
    return isOneOf(Value.text(), {"&", "*"}) ? std::optional(Nodes{Value[0]}) : std::nullopt;
  case Op::List:
    return Value.size() == 1 && !Value[0].is(Op::Designator) ? std::optional(Nodes{Value[0]}) : std::nullopt;
  case Op::Index:
    return sourcesOfElement(Code, Value, IsOpaque);
  case Op::Call:
    return sourcesOfCall(Code, Value, IsOpaque);
  default:
    return std::nullopt;
  }
}

std::vector<Origin> originsOf(const Program &Code, Node Expression) {
  std::vector<Origin> Origins;
  std::unordered_map<Node, Node> ReachedFrom{{Expression, Node()}};
  Nodes Queue{Expression};
  for (size_t Next = 0; Next < Queue.size() && Expression; ++Next) {
    const Node Current = Queue[Next];
    if (const std::optional<Nodes> Sources = sourcesOf(Code, Current)) {
      for (const Node Source : *Sources)
        if (Source && ReachedFrom.try_emplace(Source, Current).second)
          Queue.push_back(Source);
      continue;
    }
    Origin &Found = Origins.emplace_back(Origin{Current, {}});
    for (Node Step = Current; Step; Step = ReachedFrom[Step])
      Found.Path.push_back(Step);
    std::ranges::reverse(Found.Path);
  }
  return Origins;
}

} // namespace revz
