// What engines provide from headers that are not in the project.
#include "lib/source/Words.h"
#include "lib/values/Evaluator.h"

#include <llvm/ADT/StringExtras.h>

namespace revz {

std::optional<Value> Evaluator::engineGlobal(std::string_view Name, Node Declaration) {
  // The values that Evergine sets under reverse-Z.
  if (const std::string_view Metatag = Declaration.tag("engine").detail();
      Metatag.starts_with("ReverseDepth"))
    return constant(Metatag == "ReverseDepth" ? 1 : -1, {});
  if (Info.Engine != Dialect::Unity || Name != "_ProjectionParams")
    return std::nullopt;
  Value Parameters{.Name = Name, .Type = "float4"};
  for (const std::string_view Lane : {"projection flip", "camera near", "camera far"})
    Parameters.Numbers.push_back(numbers({.Name = Lane, .Type = "float"}, Declaration)[0]);
  const Value Far = Value::of({Parameters.Numbers[2]});
  Parameters.Numbers.push_back(combine(TermKind::Div, {}, {constant(1, {}), Far}).Numbers[0]);
  return Parameters;
}

std::optional<Value> Evaluator::engineIntrinsic(Node Call, const Arguments &Given,
                                                const Value & /*Receiver*/) {
  const std::string_view Name = Call.text();
  // HLSL's own functions that compute anything begin with a small letter.
  if (!Plan.Scope || (Info.Engine != Dialect::Unity && Info.Engine != Dialect::Unreal) || Given.empty() ||
      !Call[0].is(Op::Empty) || !llvm::isUpper(Name[0]))
    return std::nullopt;
  if (isOneOf(Name, {"SampleSceneDepth", "LoadSceneDepth", "SampleCameraDepth", "LoadCameraDepth",
                     "SHADERGRAPH_SAMPLE_SCENE_DEPTH", "LookupDeviceZ"})) {
    const std::string_view Texture =
        Info.Engine == Dialect::Unity ? "_CameraDepthTexture" : "SceneDepthTexture";
    return fetch({.Name = Texture, .Type = "Texture2D<float>"}, flatten(Given[0]), Call);
  }
  if (Name.starts_with("Texture2DSample") && Given.size() > 2)
    return fetch(Given[0], flatten(Given[2]), Call);
  if (Name == "UNITY_PROJ_COORD")
    return Given[0];
  if (Name == "UNITY_SAMPLE_DEPTH")
    return read(member(Given[0], "r", Call), Call);
  if (Name.starts_with("Compute") && Name.ends_with("ScreenPos") && Given[0].Numbers.size() == 4) {
    const Lanes &Clip = Given[0].Numbers;
    const Lanes Screen = unknown(Call, {Clip[0], Clip[1], Clip[3]}, "float2").Numbers;
    return Value::of({Screen[0], Screen[1], Clip[2], Clip[3]});
  }
  // Any other function is the engine's too, and takes depth as the platform stores it.
  for (const auto &[Index, Argument] : llvm::enumerate(Given))
    sink(Index == depthArgumentOf(Name) ? SinkKind::EngineDepth : SinkKind::Engine, Name, Call,
         flatten(Argument));
  return unknown(Call);
}

} // namespace revz
