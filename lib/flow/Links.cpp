#include "lib/flow/Links.h"

#include "lib/links/ApiUse.h"
#include "lib/links/Bindings.h"
#include "lib/links/Spaces.h"
#include "lib/source/Hash.h"

namespace revz {

struct Links::Layout {
  Layout(const Program &Code, Sources &Files)
      : Units(Code.units()), Hosts(Units), Shaders(Code, Hosts), Apis(apisOf(Units, Hosts, Shaders, Files)) {}

  const UnitApi &apiOf(const Unit &Code) const { return Apis[&Code - Units.data()]; }

  std::span<const Unit> Units;
  HostPrograms Hosts;
  ShaderMap Shaders;
  std::vector<UnitApi> Apis;
};

struct Links::State {
  State(const Program &Code, const Links &Linked, const HostPrograms &Hosts, const ShaderMap &Shaders)
      : Values(Code, Hosts, Shaders), Bound(Code, Linked, Hosts, Shaders, Values),
        DepthSpaces(Code, Linked, Hosts) {}

  Uniforms Values;
  Bindings Bound;
  Spaces DepthSpaces;
};

Links::Links(const Program &Code, Sources &Files)
    : Shared(std::make_shared<Layout>(Code, Files)),
      Known(std::make_unique<State>(Code, *this, Shared->Hosts, Shared->Shaders)) {}

Links::Links(const Program &Code, const Links &Other, KnownBindings Bound)
    : Shared(Other.Shared), Known(std::make_unique<State>(Code, *this, Shared->Hosts, Shared->Shaders)) {
  Known->Bound.Known = std::move(Bound);
}

Links::~Links() = default;

uint64_t Links::digest() const {
  uint64_t Digest = 0;
  for (unsigned Program = 0; Program < Shared->Hosts.count(); ++Program)
    Digest = hashOf(Digest, Shared->Hosts.hasEntry(Program));
  for (const Unit &Each : Shared->Units) {
    const UnitInfo &Info = Each.info();
    const auto [Family, Range, UsesDepth] = Shared->apiOf(Each);
    Digest = hashOf(Digest, Each.path(), Each.string(Info.Label), Each.string(Info.Variant), Info.Lang,
                    Info.Engine, Info.ShaderStage, Family, Range, UsesDepth);
    for (const unsigned Program : Shared->Shaders.programsOf(Each).set_bits())
      Digest = hashOf(Digest, Program);
    for (const Node Mention : Shared->Shaders.mentionsOf(Each))
      Digest = hashOf(Digest, Mention.path(), Mention.enclosing(Op::Function).text());
    for (const Node Include : Each.isShader() ? std::vector<Node>() : Each.root().children(Op::Include))
      if (!Include.detail().empty())
        Digest = hashOf(Digest, Include.detail());
  }
  return Digest;
}

std::vector<unsigned> Links::programsOf(const Unit &Code) const {
  const auto Numbers = Shared->Shaders.programsOf(Code).set_bits();
  return {Numbers.begin(), Numbers.end()};
}

bool Links::isIn(const Unit &Code, unsigned Program) const {
  const ProgramSet &Programs = Shared->Shaders.programsOf(Code);
  return Program < Programs.size() && Programs.test(Program);
}

bool Links::inOneProgram(const Unit &First, const Unit &Second) const {
  return Shared->Hosts.count() == 0 ||
         Shared->Shaders.programsOf(First).anyCommon(Shared->Shaders.programsOf(Second));
}

std::vector<const Unit *> Links::unitsAround(const Unit &Code) const {
  const ProgramSet &Programs = Shared->Shaders.programsOf(Code);
  std::vector<const Unit *> Units = Shared->Hosts.unitsOf(Programs);
  llvm::append_range(Units, Shared->Shaders.shadersOf(Programs));
  return Units;
}

std::vector<const Unit *> Links::unitsIncludedBy(const Unit &Host) const {
  std::vector<const Unit *> Units;
  for (const HostPrograms::File *File : Shared->Hosts.includedBy(Host.path()))
    llvm::append_range(Units, File->Units);
  return Units;
}

ApiFamily Links::apiOf(const Unit &Code) const { return Shared->apiOf(Code).Family; }

ClipRange Links::clipRangeOf(const Unit &Code) const { return Shared->apiOf(Code).Range; }

std::vector<const Unit *> Links::pipelineOf(const Unit &Shader) const {
  return Shared->Shaders.pipelineOf(Shader);
}

Answer Links::usesDepth(const Unit &Code) const { return Shared->apiOf(Code).UsesDepth; }

Binding Links::bindingOf(Node Resource) const { return Resource ? Known->Bound.of(Resource) : Binding(); }

const KnownBindings &Links::knownBindings() const { return Known->Bound.Known; }

std::vector<Node> Links::hostValuesOf(Node Uniform) const {
  return Uniform ? Known->Values.valuesOf(Uniform) : std::vector<Node>();
}

Space Links::spaceOf(Node Place) const { return Known->DepthSpaces.of(Place); }

} // namespace revz
