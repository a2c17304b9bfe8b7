#include "lib/values/HostFunctions.h"

#include "lib/source/Words.h"
#include "lib/values/Names.h"

#include <llvm/ADT/STLExtras.h>
#include <set>

namespace revz {

/// A function with more callers than this is a library's, and is judged on its own.
static constexpr size_t MaxCallers = 12;

static bool isProductWithVector(Node Operand) {
  while (Operand.parent().is(Op::Member) || Operand.parent().is(Op::Unary))
    Operand = Operand.parent();
  const Node Use = Operand.parent();
  return Use.is(Op::Binary, "*") || (Use.is(Op::Call) && mentions(Use.text(), {"transform", "mul"}));
}

static bool startsDepthLogic(Node Use) {
  const std::string_view Name = Use.text();
  if (!Use.is(Op::Name) && !Use.is(Op::Member) && !Use.is(Op::Call))
    return false;
  if (Name == "GL_DEPTH_COMPONENT")
    return Use.parent().text() == "glReadPixels";
  if (Use.is(Op::Call) && mentions(Name, {"unproject", "inverse", "invert"}))
    return true;
  if (matrixHintsOf(Name) & (Projects | Unprojects))
    return isProductWithVector(Use) || Use.parent().is(Op::Index);
  Node Outer = Use;
  while (Outer.parent().is(Op::Binary) && !Outer.parent().is(Op::Binary, "/"))
    Outer = Outer.parent();
  return Outer.parent().is(Op::Binary, "/") && namesNearPlane(Name);
}

static bool mayStartDepthLogic(std::string_view Name) {
  return Name.size() < 64 && (mentions(Name, {"inv", "proj", "near", "vp", "toclip", "to_clip"}) ||
                              isOneOf(Name, {"GL_DEPTH_COMPONENT", "n", "zn"}));
}

std::vector<Node> hostFunctionsWithDepth(const Program &Code) {
  std::set<Node> Seeds;
  for (const Unit &Host : Code.units())
    for (uint32_t Text = 1; !Host.isShader() && Text < Host.stringCount(); ++Text)
      if (mayStartDepthLogic(Host.string(Text)))
        for (const uint32_t Id : Host.occurrences(Text))
          if (const Node Use(&Host, Id); startsDepthLogic(Use) && Use.enclosing(Op::Function))
            Seeds.insert(Use.enclosing(Op::Function));

  std::vector<Node> Ordered;
  std::set<Node> Seen;
  const auto Visit = [&](const auto &Self, Node Function, unsigned Levels) -> void {
    if (!Function || !Seen.insert(Function).second)
      return;
    const std::vector<Node> &Callers = Code.callersOf(Function);
    for (const Node Call : Callers)
      if (const Node Caller = Call.enclosing(Op::Function); Seeds.contains(Caller))
        Self(Self, Caller, 2);
      else if (Levels && Callers.size() <= MaxCallers &&
               (Function.child(Op::Param) || Function.detail() != "void"))
        Self(Self, Caller, Levels - 1);
    Ordered.push_back(Function);
  };
  for (const Node Function : Seeds)
    Visit(Visit, Function, 2);
  return Ordered;
}

} // namespace revz
