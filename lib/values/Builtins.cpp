#include "lib/values/Builtins.h"

#include "lib/source/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace revz {

static constexpr Builtin Builtins[] = {
    {"gl_Position", "vec4", Meaning::Position},
    {"gl_FragCoord", "vec4", Meaning::FragCoord},
    {"gl_FragDepth", "float", Meaning::FragDepth},
    {"gl_FragDepthEXT", "float", Meaning::FragDepth},
    {"gl_FragColor", "vec4", Meaning::Colour},
    {"gl_FragData", "vec4[]", Meaning::Colour},
    {"gl_in", "gl_PerVertex[]", Meaning::StageInput},
    {"gl_out", "gl_PerVertex[]", Meaning::StageOutput},
    {"gl_MeshVerticesEXT", "gl_PerVertex[]", Meaning::StageOutput},
    {"gl_MeshVerticesNV", "gl_PerVertex[]", Meaning::StageOutput},
    {"gl_TexCoord", "vec4[]", Meaning::StageOutput},
    {"gl_Vertex", "vec4"},
    {"gl_TessCoord", "vec3"},
    {"gl_ModelViewMatrix", "mat4"},
    {"gl_ProjectionMatrix", "mat4"},
    {"gl_ProjectionMatrixInverse", "mat4"},
    {"gl_ModelViewProjectionMatrix", "mat4"},
    {"gl_TextureMatrix", "mat4[]"},

    {"POSITION", "vec4", Meaning::Position, Dialect::Godot},
    {"FRAGCOORD", "vec4", Meaning::FragCoord, Dialect::Godot},
    {"DEPTH", "float", Meaning::FragDepth, Dialect::Godot},
    {"ALBEDO", "vec3", Meaning::Colour, Dialect::Godot},
    {"ALPHA", "float", Meaning::Colour, Dialect::Godot},
    {"VERTEX", "vec3", Meaning::None, Dialect::Godot},
    {"PROJECTION_MATRIX", "mat4", Meaning::None, Dialect::Godot},
    {"INV_PROJECTION_MATRIX", "mat4", Meaning::None, Dialect::Godot},
    {"MODELVIEW_MATRIX", "mat4", Meaning::None, Dialect::Godot},
    {"VIEW_MATRIX", "mat4", Meaning::None, Dialect::Godot},
    {"INV_VIEW_MATRIX", "mat4", Meaning::None, Dialect::Godot},
    {"MODEL_MATRIX", "mat4", Meaning::None, Dialect::Godot},
    {"SCREEN_UV", "vec2", Meaning::None, Dialect::Godot},
    {"UV", "vec2", Meaning::None, Dialect::Godot},
    {"EMISSION", "vec3", Meaning::Colour, Dialect::Godot},
};

const Builtin *findBuiltin(std::string_view Name, Dialect Engine) {
  for (const Builtin &Known : Builtins)
    if (Known.Name == Name && (Known.Engine == Dialect::Plain || Known.Engine == Engine))
      return &Known;
  return nullptr;
}

std::optional<size_t> depthArgumentOf(std::string_view Function) {
  if (isOneOf(Function, {"LinearEyeDepth", "Linear01Depth", "Linear01DepthFromNear", "DECODE_EYEDEPTH",
                         "ConvertFromDeviceZ"}))
    return 0;
  if (isOneOf(Function, {"ComputeWorldSpacePosition", "ComputeViewSpacePosition"}))
    return 1;
  return std::nullopt;
}

bool staysForward(std::string_view Matrix) {
  return Matrix.starts_with("unity_Camera") || Matrix.starts_with("unity_StereoCamera");
}

Meaning meaningOf(Node Declaration, bool IsOutput) {
  const std::string Semantic =
      llvm::StringRef(Declaration.tag("semantic").detail()).rtrim("0123456789").lower();
  // POSITION is an ordinary semantic where SV_Position is in use.
  const auto IsSystemPosition = [](Node Other) {
    return llvm::StringRef(Other.detail()).starts_with_insensitive("sv_position");
  };
  if (Semantic == "sv_position" || (IsOutput && Semantic == "position" &&
                                    llvm::none_of(Declaration.unit().named("semantic"), IsSystemPosition)))
    return Meaning::Position;
  if (IsOutput && (Semantic.starts_with("sv_depth") || Semantic == "depth"))
    return Meaning::FragDepth;
  return IsOutput && isOneOf(Semantic, {"sv_target", "color"}) ? Meaning::Colour : Meaning::None;
}

} // namespace revz
