#pragma once

#include "lib/flow/Links.h"
#include "lib/links/GlTrace.h"
#include "lib/links/Slots.h"
#include "lib/links/Textures.h"
#include "lib/links/Uniforms.h"

namespace revz {

/// Finds the host textures that a shader's resource reads.
class Bindings {
public:
  Bindings(const Program &Code, const Links &Linked, const HostPrograms &Hosts, const ShaderMap &Shaders,
           Uniforms &Values)
      : Code(Code), Linked(Linked), Hosts(Hosts), Shaders(Shaders), Values(Values), Made(Code) {}

  const Binding &of(Node Resource);

  KnownBindings Known;

private:
  /// The textures that may be bound to one resource.
  struct Candidates {
    TextureOrigin Origin;
    Node DepthTexture;
    bool HasUnknown = false;
    bool IsCertain = true; ///< They are bound for this very shader, not just to its slot number.
  };

  void add(Candidates &Found, const Aliases &Texture);
  Candidates byName(Node Resource);
  Candidates byGlState(Node Resource, int Unit);
  const std::vector<SlotWrite> &writesIn(const Unit &Host);
  Candidates bySlot(Node Resource, int Slot);
  Candidates byNamesake(Node Resource);
  Binding judge(Node Resource, const Candidates &Found);
  bool mayCopyDepthToColour(const Unit &Shader);

  const Program &Code;
  const Links &Linked;
  const HostPrograms &Hosts;
  const ShaderMap &Shaders;
  Uniforms &Values;
  Textures Made;
  std::unordered_map<Node, std::vector<GlDraw>> Draws;
  std::optional<std::vector<Node>> ReturnedTypes;
  std::unordered_map<const Unit *, std::vector<SlotWrite>> Writes;
  std::unordered_map<const Unit *, std::multimap<std::string, Node>> DepthNamed;
  std::unordered_map<const Unit *, bool> ExposesDepth;
};

} // namespace revz
