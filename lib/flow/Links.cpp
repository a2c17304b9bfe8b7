#include "lib/flow/Links.h"

#include "lib/links/ApiUse.h"
#include "lib/links/Bindings.h"
#include "lib/links/Spaces.h"

namespace revz {

struct Links::State {
  State(const Program &Code, const Links &Linked, Sources &Files)
      : Hosts(Code.units()), Shaders(Code, Hosts), Apis(Hosts, Shaders, Files), Values(Code, Hosts, Shaders),
        Bound(Code, Linked, Hosts, Shaders, Values), DepthSpaces(Code, Linked, Hosts) {}

  HostPrograms Hosts;
  ShaderMap Shaders;
  ApiUse Apis;
  Uniforms Values;
  Bindings Bound;
  Spaces DepthSpaces;
};

Links::Links(const Program &Code, Sources &Files) : Known(std::make_unique<State>(Code, *this, Files)) {}

Links::~Links() = default;

std::vector<unsigned> Links::programsOf(const Unit &Code) const {
  const auto Numbers = Known->Shaders.programsOf(Code).set_bits();
  return {Numbers.begin(), Numbers.end()};
}

bool Links::isIn(const Unit &Code, unsigned Program) const {
  const ProgramSet &Programs = Known->Shaders.programsOf(Code);
  return Program < Programs.size() && Programs.test(Program);
}

bool Links::inOneProgram(const Unit &First, const Unit &Second) const {
  return Known->Hosts.count() == 0 ||
         Known->Shaders.programsOf(First).anyCommon(Known->Shaders.programsOf(Second));
}

std::vector<const Unit *> Links::unitsAround(const Unit &Code) const {
  const ProgramSet &Programs = Known->Shaders.programsOf(Code);
  std::vector<const Unit *> Units = Known->Hosts.unitsOf(Programs);
  llvm::append_range(Units, Known->Shaders.shadersOf(Programs));
  return Units;
}

std::vector<const Unit *> Links::unitsIncludedBy(const Unit &Host) const {
  std::vector<const Unit *> Units;
  for (const HostPrograms::File *File : Known->Hosts.includedBy(Host.path()))
    llvm::append_range(Units, File->Units);
  return Units;
}

ApiFamily Links::apiOf(const Unit &Code) const { return Known->Apis.apiOf(Code); }

ClipRange Links::clipRangeOf(const Unit &Code) const { return Known->Apis.clipRangeOf(Code); }

std::vector<const Unit *> Links::pipelineOf(const Unit &Shader) const {
  return Known->Shaders.pipelineOf(Shader);
}

Answer Links::usesDepth(const Unit &Code) const { return Known->Apis.usesDepth(Code); }

Binding Links::bindingOf(Node Resource) const { return Resource ? Known->Bound.of(Resource) : Binding(); }

std::vector<Node> Links::hostValuesOf(Node Uniform) const {
  return Uniform ? Known->Values.valuesOf(Uniform) : std::vector<Node>();
}

Space Links::spaceOf(Node Place) const { return Known->DepthSpaces.of(Place); }

} // namespace revz
