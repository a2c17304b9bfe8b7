#pragma once

#include "lib/flow/Links.h"
#include "lib/links/ShaderMap.h"

namespace revz {

/// Which graphics API each program calls, with what clip range, and whether it uses depth at all.
class ApiUse {
public:
  ApiUse(const HostPrograms &Hosts, const ShaderMap &Shaders, Sources &Files)
      : Hosts(Hosts), Shaders(Shaders), Files(Files) {}

  ApiFamily apiOf(const Unit &Code);
  ClipRange clipRangeOf(const Unit &Code);
  Answer usesDepth(const Unit &Code);

private:
  struct Traits {
    unsigned OpenGlNames = 0;
    unsigned OtherNames = 0;
    bool TouchesDepth = false;
    bool OwnsDevice = false; ///< It sets up its own context or device, so no framework hides state.
    bool ControlsClip = false;

    void add(const Traits &Other);
    ApiFamily api() const;
  };

  static Traits scan(const Unit &Code);
  const Traits &ofFile(const HostPrograms::File &Host);
  const Traits &ofProgram(unsigned Program);
  Traits around(const Unit &Code);
  ApiFamily dialectOf(const Unit &Shader);

  const HostPrograms &Hosts;
  const ShaderMap &Shaders;
  Sources &Files;
  std::unordered_map<const HostPrograms::File *, Traits> FileTraits;
  std::unordered_map<unsigned, Traits> ProgramTraits;
  std::unordered_map<std::string, ApiFamily> Families;
};

} // namespace revz
