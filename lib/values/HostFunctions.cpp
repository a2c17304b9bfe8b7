#include "lib/values/HostFunctions.h"

#include "lib/flow/Search.h"
#include "lib/source/Words.h"
#include "lib/values/Names.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>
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
    return Use.parent().text().ends_with("glReadPixels");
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

static const Search DepthLogic("depth logic", [](const Unit &Host) {
  std::vector<Node> Found = nodesWithText(Host, mayStartDepthLogic);
  std::erase_if(Found, [](Node Use) { return !startsDepthLogic(Use) || !Use.enclosing(Op::Function); });
  return Found;
});

std::vector<Node> hostFunctionsWithDepth(const Program &Code, const UnitList &Units) {
  std::set<Node> Seeds;
  for (const Unit *Host : Units)
    for (const Node Use : Host->isShader() ? std::vector<Node>() : DepthLogic.in(*Host))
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

/// The host files with a function that a shader holds too.
static std::set<const Unit *> sharedWithShaders(const Program &Code) {
  llvm::StringMap<const Unit *> Hosts;
  for (const Unit &Each : Code.units())
    if (!Each.isShader())
      Hosts[Each.path()] = &Each;
  std::set<const Unit *> Shared;
  const auto Visit = [&](const auto &Self, Node Scope) -> void {
    for (const Node Member : Scope.children(Op::Function, Op::Record)) {
      const Unit *Host = Hosts.lookup(Member.path());
      if (!Host || Shared.contains(Host))
        continue;
      const auto IsSame = [&](Node Other) {
        return Other.is(Op::Function) && Other.token() == Member.token();
      };
      if (Member.is(Op::Record))
        Self(Self, Member);
      else if (llvm::any_of(Host->named(Member.text()), IsSame))
        Shared.insert(Host);
    }
  };
  for (const Unit &Each : Code.units())
    if (Each.isShader())
      Visit(Visit, Each.root());
  return Shared;
}

Sides splitSides(const Program &Code) {
  const std::set<const Unit *> Shared = sharedWithShaders(Code);
  const bool IsInseparable = llvm::any_of(hostFunctionsWithDepth(Code, {Shared.begin(), Shared.end()}),
                                          [&](Node Function) { return !Shared.contains(&Function.unit()); });
  Sides Split;
  for (const Unit &Each : Code.units())
    (Each.isShader() || IsInseparable || Shared.contains(&Each) ? Split.Shaders : Split.Host)
        .push_back(&Each);
  return Split;
}

} // namespace revz
