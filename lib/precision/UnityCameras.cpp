#include "lib/precision/UnityCameras.h"

#include "lib/shader/RawLexer.h"
#include "lib/source/Paths.h"
#include "lib/source/Words.h"

#include <llvm/ADT/StringExtras.h>
#include <map>

namespace revz {

using llvm::StringRef;

static constexpr Planes DefaultPlanes{0.3, 1000};

static std::optional<double> numberIn(StringRef Text) {
  double Value = 0;
  return Text.trim().rtrim("fFdD").getAsDouble(Value) ? std::nullopt : std::optional(Value);
}

static Camera cameraAt(const SourceFile &File, std::string_view Part, Planes Range) {
  const auto Begin = static_cast<uint32_t>(Part.data() - File.text().data());
  return {{File.path(), Begin, Begin + static_cast<uint32_t>(Part.size())}, Range, {}, BufferKind::Unity};
}

/// Unity writes one key to a line, in a fixed order, and with headers that YAML parsers refuse.
static void addSceneCameras(const SourceFile &File, std::vector<Camera> &Into) {
  std::optional<Camera> Open;
  for (const StringRef Line : llvm::split(File.text(), '\n')) {
    const auto [Key, Value] = Line.trim().split(": ");
    if (Key == "near clip plane")
      Open = cameraAt(File, Value, {numberIn(Value).value_or(0), 0});
    else if (Open && Key == "far clip plane")
      Open->Range.Far = numberIn(Value).value_or(0);
    else if (Open && Key == "orthographic" && Value == "0")
      Into.push_back(*std::exchange(Open, std::nullopt));
  }
}

/// `camera.nearClipPlane = 0.01f;`, or with a name that is set to a number, as a field with a default is.
static void addScriptCameras(const SourceFile &File, std::vector<Camera> &Into) {
  const std::vector<RawToken> Tokens = rawTokensOf(File.text());
  const auto IsSet = [&](size_t At) {
    return Tokens[At + 1] == "=" && isOneOf(Tokens[At + 3].Text, {";", ","});
  };
  std::map<std::string_view, double> Numbers;
  for (size_t At = 0; At + 3 < Tokens.size(); ++At)
    if (const std::optional<double> Value = IsSet(At) ? numberIn(Tokens[At + 2].Text) : std::nullopt)
      Numbers.emplace(Tokens[At].Text, *Value);
  std::map<std::string_view, Camera> ByObject;
  for (size_t At = 2; At + 3 < Tokens.size(); ++At) {
    if (Tokens[At - 1] != "." || !isOneOf(Tokens[At].Text, {"nearClipPlane", "farClipPlane"}) ||
        Tokens[At + 1] != "=")
      continue;
    const std::string_view Given = Tokens[At + 2].Text;
    Camera &Set =
        ByObject.try_emplace(Tokens[At - 2].Text, cameraAt(File, Given, DefaultPlanes)).first->second;
    // A plane that is not a number makes the range invalid.
    (Tokens[At] == "nearClipPlane" ? Set.Range.Near : Set.Range.Far) =
        IsSet(At) ? numberIn(Given).value_or(Numbers[Given]) : 0;
  }
  llvm::append_range(Into, llvm::make_second_range(ByObject));
}

std::vector<Camera> findUnityCameras(Sources &Files) {
  std::vector<Camera> Cameras;
  for (const std::string &Path : Files.paths()) {
    const std::string Extension = extensionOf(Path);
    if (Extension == "unity" || Extension == "prefab")
      addSceneCameras(*Files.read(Path), Cameras);
    else if (Extension == "cs" && StringRef(Files.read(Path)->text()).contains("ClipPlane"))
      addScriptCameras(*Files.read(Path), Cameras);
  }
  std::erase_if(Cameras, [](const Camera &Each) { return !Each.Range.valid(); });
  return Cameras;
}

} // namespace revz
