// What the read log is told in place of the candidates that a lookup turns down.
#include "lib/flow/program/Resolver.h"

namespace revz {

Nodes sift(llvm::function_ref<Nodes()> Find) {
  const auto Unheard = ReadLog::pause();
  Nodes Found = Find();
  const auto Heard = ReadLog::resume();
  for (const Node Each : Found)
    Each.noteRead();
  return Found;
}

void noteUsesOf(Node Declaration) {
  // Only its own function can use a local.
  if (const Node Body = Declaration.enclosing(Op::Function).child(Op::Block); Body && isLocal(Declaration)) {
    const auto Heard = ReadLog::resume();
    Body.noteRead();
    return;
  }
  ReadLog::note(Lookup::Use, Declaration.text(), Declaration.unit().path());
  // A function's address is taken by a name that resolves to no variable.
  if (Declaration.is(Op::Function))
    ReadLog::note(Lookup::Use, Declaration.text());
}

std::vector<Fact> Resolver::lookupsFinding(Node Code) {
  std::vector<Fact> Found;
  const auto Uses = [&](Node Declaration) {
    Found.push_back(factOf(Lookup::Use, Declaration.text(), Declaration.unit().path()));
  };
  const auto Builds = [&](std::string_view Type) { Found.push_back(factOf(Lookup::Construction, Type)); };

  if (const Node Variable = declarationOf(Code); Variable && !isLocal(Variable))
    Uses(Variable);
  if (Code.is(Op::Call))
    for (const Node Callee : calleesOf(Code))
      Uses(Callee);
  if (Code.unit().isShader())
    return Found;

  if (Code.is(Op::Name) && !declarationOf(Code))
    Found.push_back(factOf(Lookup::Use, Code.text()));
  if (Code.is(Op::List) || Code.has(Braced) || Code.is(Op::Call, "emplace_back"))
    for (const std::string_view Type : typesBuiltBy(Code))
      Builds(Type);
  if ((Code.is(Op::Call) && Code[0].is(Op::Empty)) || (Code.is(Op::Name) && assignedTo(Code).is(Op::List)))
    Builds(Code.text());
  if (Code.is(Op::Alias))
    Builds(baseName(Code.detail()));
  if (Code.is(Op::Call) && meaningsOf(Code).empty())
    Builds(baseName(typeOf(Code).Spelling));
  return Found;
}

} // namespace revz
