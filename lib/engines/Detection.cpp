#include "lib/engines/Detection.h"

#include "lib/source/Paths.h"
#include "lib/source/Words.h"

#include <algorithm>

namespace revz {

static Dialect engineOfPath(std::string_view Path) {
  const std::string Extension = extensionOf(Path);
  if (isOneOf(Extension, {"gdshader", "gdshaderinc"}) || fileNameOf(Path) == "project.godot")
    return Dialect::Godot;
  if (isOneOf(Extension, {"usf", "ush", "uproject", "uplugin"}))
    return Dialect::Unreal;
  if (isOneOf(Extension, {"werl", "wefx", "weproj"}))
    return Dialect::Evergine;
  if (isOneOf(Extension, {"cginc", "asmdef"}) || Path.ends_with(".shader.meta") ||
      Path.ends_with("ProjectSettings/ProjectVersion.txt"))
    return Dialect::Unity;
  return Dialect::Plain;
}

Dialect engineOfShader(const std::string &Path, std::string_view Text, Sources &Files) {
  const auto Holds = [&](std::initializer_list<std::string_view> Marks) {
    return std::ranges::any_of(Marks, [&](std::string_view Mark) { return Text.find(Mark) != Text.npos; });
  };
  if (const Dialect ByPath = engineOfPath(Path); ByPath != Dialect::Plain)
    return ByPath;
  if (Holds({"[Begin_ResourceLayout]", "[Begin_Pass:", "[Begin_Library]"}))
    return Dialect::Evergine;
  if (Holds({"shader_type spatial"}))
    return Dialect::Godot;
  if (Holds({"\"/Engine/Private/", "\"/Engine/Public/"}))
    return Dialect::Unreal;
  if ((extensionOf(Path) == "shader" && Holds({"Shader \""})) ||
      Holds({"CGPROGRAM", "HLSLPROGRAM", "GLSLPROGRAM", "#pragma kernel ", ".cginc\"",
             "\"Packages/com.unity.", "UNITY_REVERSED_Z", "_CameraDepthTexture", "UNITY_MATRIX_"}) ||
      Files.read(Path + ".meta"))
    return Dialect::Unity;
  return Dialect::Plain;
}

Dialect engineOfProject(const std::vector<std::string> &Paths) {
  for (const std::string &Path : Paths)
    if (const Dialect Engine = engineOfPath(Path); Engine != Dialect::Plain)
      return Engine;
  return Dialect::Plain;
}

} // namespace revz
