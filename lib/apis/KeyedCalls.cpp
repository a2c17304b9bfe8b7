// A wrapper such as `set(key, value)` hands all kinds of state to one call. Only those of its callers that
// give the key set the state that a table describes.
#include "lib/apis/ApiCalls.h"
#include "lib/flow/Origins.h"
#include "lib/flow/Syntax.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

static constexpr int MaxWrappers = 6;

/// The parameter that an expression hands on as it is, or null.
static Node parameterBehind(const Program &Code, Node Value) {
  for (int Steps = 0; Steps < 2 * MaxWrappers && !Value.is(Op::Unary); ++Steps) {
    if (Value.is(Op::Param))
      return llvm::none_of(Code.usesOf(Value), assignedTo) && Code.changesOf(Value).empty() ? Value : Node();
    const std::optional<std::vector<Node>> Sources = sourcesOf(Code, Value);
    if (!Sources || Sources->size() != 1)
      break;
    Value = Sources->front();
  }
  return {};
}

void ApiCalls::addKeyed(ApiValue Found, const Slot &Key, Node Chosen, int Depth,
                        std::vector<ApiValue> &Values) const {
  const auto IsOtherKey = [&](const Origin &Source) { return !mentionsAny(Source.Value, Key.Required); };
  const bool IsMixed = Chosen && Found.Value && llvm::any_of(originsOf(Code, Chosen), IsOtherKey);
  const Node KeyIn = IsMixed ? parameterBehind(Code, Chosen) : Node();
  const Node ValueIn = IsMixed ? parameterBehind(Code, Found.Value) : Node();
  if (!KeyIn || KeyIn.parent() != ValueIn.parent() || Depth >= MaxWrappers) {
    if (IsMixed)
      Found.Obstacle =
          "This call sets other state too. Mirror the value only where the key is the one for depth.";
    Values.push_back(Found);
    return;
  }
  for (const Node Caller : Code.callersOf(KeyIn.parent()))
    if (const Node Given = Code.argumentFor(Caller, KeyIn); mentionsAny(Given, Key.Required)) {
      Found.Value = Code.argumentFor(Caller, ValueIn);
      addKeyed(Found, Key, Given, Depth + 1, Values);
    }
}

std::vector<ApiValue> ApiCalls::lastArgumentOf(const ApiTable &Table, const Signature &Shape,
                                               Node Call) const {
  const std::vector<Node> Arguments = argumentsOf(Call);
  if (Shape.Slots.empty() || Arguments.size() < Shape.Slots.size())
    return {{Node(), Call, &Table, &Shape, Shape.Slots.empty() ? nullptr : &Shape.Slots.back()}};
  const size_t Last = Shape.Slots.size() - 1;
  const ApiValue Own{Arguments[Last], Call, &Table, &Shape, &Shape.Slots[Last]};
  for (size_t At = 0; At < Last; ++At)
    if (const Slot &Key = Shape.Slots[At]; !Key.Required.empty() && !Key.IsNegated) {
      std::vector<ApiValue> Values;
      addKeyed(Own, Key, Arguments[At], 0, Values);
      return Values;
    }
  return {Own};
}

} // namespace revz
