#include "lib/flow/Program.h"

#include "lib/flow/program/Resolver.h"

namespace revz {

Program::Program(std::span<const Unit> Units, bool IndexesAhead)
    : Units(Units),
      Known(std::make_unique<Resolver>(Units, IndexesAhead ? std::launch::async : std::launch::deferred)) {}
Program::Program(const Program &Other)
    : Units(Other.Units), Known(std::make_unique<Resolver>(*Other.Known)) {}
Program::~Program() = default;

const Nodes &Program::named(std::string_view Name) const {
  ReadLog::note(Lookup::Occurrence, Name);
  return Known->Index.named(Name);
}

const Nodes &Program::typed(std::string_view Name) const {
  ReadLog::note(Lookup::Occurrence, Name);
  return Known->Index.typed(Name);
}

bool Program::occurs(std::string_view Name) const {
  ReadLog::note(Lookup::Occurrence, Name);
  return Known->Index.occurs(Name);
}

bool Program::includes(const Unit &From, const Unit &To) const { return Known->Files.includes(From, To); }

Node Program::declarationOf(Node Use) const { return Known->declarationOf(Use); }
const Nodes &Program::usesOf(Node Declaration) const { return Known->usesOf(Declaration); }
const Nodes &Program::valuesOf(Node Declaration) const { return Known->valuesOf(Declaration); }
Nodes Program::changesOf(Node Declaration) const { return Known->changesOf(Declaration); }
Nodes Program::destinationsOf(Node Expression) const { return Known->destinationsOf(Expression); }

const Nodes &Program::calleesOf(Node Call) const { return Known->calleesOf(Call); }
const Nodes &Program::callersOf(Node Function) const { return Known->callersOf(Function); }
Node Program::argumentFor(Node Call, Node Parameter) const { return Known->argumentFor(Call, Parameter); }
Node Program::defaultOf(Node Parameter) const { return Known->defaultOf(Parameter); }
const Nodes &Program::prototypesOf(Node Function) const { return Known->prototypesOf(Function); }
Node Program::ownerOf(Node Member) const { return Known->ownerOf(Member); }

std::string Program::typeOf(Node Expression) const {
  const std::string &Spelling = Known->typeOf(Expression).Spelling;
  return Spelling == Foreign ? std::string() : Spelling;
}
Node Program::recordOf(Node Expression) const { return Known->typeOf(Expression).Declaration; }
const Nodes &Program::constructionsOf(std::string_view Type) const { return Known->constructionsOf(Type); }

std::vector<Fact> Program::lookupsFinding(Node Code) const { return Known->lookupsFinding(Code); }

std::optional<double> Program::constantOf(Node Expression) const { return Known->constantOf(Expression); }

} // namespace revz
