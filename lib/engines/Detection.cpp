#include "lib/engines/Detection.h"

#include "lib/source/Paths.h"
#include "lib/source/Words.h"

#include <algorithm>

namespace revz {

static Dialect engineOfExtension(std::string_view Extension) {
  if (isOneOf(Extension, {"gdshader", "gdshaderinc"}))
    return Dialect::Godot;
  if (isOneOf(Extension, {"usf", "ush"}))
    return Dialect::Unreal;
  return Extension == "cginc" ? Dialect::Unity : Dialect::Plain;
}

Dialect engineOfShader(const std::string &Path, std::string_view Text, Sources &Files) {
  const auto Holds = [&](std::initializer_list<std::string_view> Marks) {
    return std::ranges::any_of(Marks, [&](std::string_view Mark) { return Text.find(Mark) != Text.npos; });
  };
  const std::string Extension = extensionOf(Path);
  if (const Dialect ByPath = engineOfExtension(Extension); ByPath != Dialect::Plain)
    return ByPath;
  if (Holds({"[Begin_ResourceLayout]", "[Begin_Pass:", "[Begin_Library]"}))
    return Dialect::Evergine;
  if (Holds({"shader_type spatial"}))
    return Dialect::Godot;
  if (Holds({"\"/Engine/Private/", "\"/Engine/Public/"}))
    return Dialect::Unreal;
  if (!isOneOf(Extension, {"shader", "hlsl", "compute", "glslinc"}))
    return Dialect::Plain;
  const SourceFile *Metadata = Files.read(Path + ".meta");
  const bool IsUnity =
      (Metadata && Metadata->text().starts_with("fileFormatVersion:")) ||
      (Extension == "shader" && Holds({"Shader \""})) ||
      Holds({"CGPROGRAM", "HLSLPROGRAM", "#pragma kernel ", ".cginc\"", "\"Packages/com.unity.",
             "UNITY_REVERSED_Z", "_CameraDepthTexture", "UNITY_MATRIX_"});
  return IsUnity ? Dialect::Unity : Dialect::Plain;
}

EngineFolders::EngineFolders(const std::vector<std::string> &Paths) {
  for (const std::string &Path : Paths) {
    const std::string_view Name = fileNameOf(Path);
    if (Name == "project.godot")
      Folders.emplace_back(folderOf(Path), Dialect::Godot);
    else if (Name.ends_with(".uproject") || Name.ends_with(".uplugin"))
      Folders.emplace_back(folderOf(Path), Dialect::Unreal);
    else if (Name.ends_with(".weproj"))
      Folders.emplace_back(folderOf(Path), Dialect::Evergine);
    else if (Path.ends_with("ProjectSettings/ProjectVersion.txt"))
      Folders.emplace_back(folderOf(folderOf(Path)), Dialect::Unity);
  }
}

Dialect EngineFolders::engineAt(std::string_view Path) const {
  for (const auto &[Folder, Engine] : Folders)
    if (isWithin(Path, Folder))
      return Engine;
  return Dialect::Plain;
}

} // namespace revz
