#include "lib/engines/EngineShaders.h"

#include "lib/engines/Detection.h"
#include "lib/engines/EvergineEffect.h"
#include "lib/engines/ShaderLab.h"
#include "lib/shader/Sections.h"

namespace revz {

std::vector<ShaderSource> engineShadersOf(ShaderSource Whole, Sources &Files) {
  Whole.Engine = engineOfShader(Whole.Path, Whole.Text, Files);
  switch (Whole.Engine) {
  case Dialect::Unity:
    return unityShadersOf(std::move(Whole));
  case Dialect::Evergine:
    return evergineShadersOf(std::move(Whole), Files);
  case Dialect::Godot:
    Whole.Lang = Language::Glsl;
    Whole.EntryPoints = {
        {"vertex", Stage::Vertex}, {"fragment", Stage::Fragment}, {"light", Stage::Fragment}};
    Whole.FixedMacros = {"RENDERER_COMPATIBILITY=0", "RENDERER_MOBILE=1", "RENDERER_FORWARD_PLUS=2"};
    break;
  case Dialect::Unreal:
    Whole.Lang = Language::Hlsl;
    Whole.FixedMacros = {"HAS_INVERTED_Z_BUFFER=1"};
    break;
  case Dialect::Plain:
    return sectionsOf(std::move(Whole));
  }
  return {std::move(Whole)};
}

} // namespace revz
