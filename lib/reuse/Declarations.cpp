#include "lib/reuse/Declarations.h"

#include "lib/source/Hash.h"

namespace revz {

bool isScope(Node Declaration) {
  return Declaration.is(Op::File) || Declaration.is(Op::Namespace) || Declaration.is(Op::Record) ||
         Declaration.is(Op::Enum);
}

std::vector<Node> membersOf(Node Scope) {
  std::vector<Node> Members;
  for (const Node Child : Scope)
    if (!Child.is(Op::Tag))
      Members.push_back(Child);
  return Members;
}

Node bodyOf(Node Declaration) {
  if (Declaration.detail() == "auto")
    return {};
  return Declaration.is(Op::Var)        ? Declaration.initializer()
         : Declaration.is(Op::Function) ? Declaration.child(Op::Block)
                                        : Node();
}

static uint64_t labelOf(Node Code) {
  return hashOf(Code.op(), Code.data().Flags, Code.text(), Code.detail());
}

static uint64_t treeOf(Node Code) {
  uint64_t Digest = labelOf(Code);
  for (const Node Child : Code)
    Digest = hashOf(Digest, treeOf(Child));
  return Digest;
}

uint64_t keyOf(Node Declaration, uint64_t ScopeKey) {
  const Node Body = bodyOf(Declaration);
  // An empty record only announces one, and a function without a body is a prototype.
  uint64_t Key = hashOf(ScopeKey, labelOf(Declaration), Declaration.size() == 0, !Body);
  for (const Node Child : Declaration)
    if (isScope(Declaration) ? Child.is(Op::Tag) : Child != Body)
      Key = hashOf(Key, treeOf(Child));
  return Key;
}

uint64_t keyOf(const Unit &Code) { return hashOf(Code.path()); }

} // namespace revz
