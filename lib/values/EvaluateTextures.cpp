#include "lib/source/Words.h"
#include "lib/values/Evaluator.h"

namespace revz {

Value Evaluator::fetch(const Value &Texture, Lanes Coordinates, Node At, bool Gathers, bool Compares) {
  const TypeShape Texel = shapeOf(elementOf(Texture.Type));
  const unsigned Width = Gathers                                        ? 4
                         : Compares && !At.text().starts_with("shadow") ? 1
                         : Texel.isVector()                             ? Texel.Width
                                                                        : 4;
  const SourceId Id = Out.add(Source{.Kind = SourceKind::Fetch,
                                     .Name = Texture.Name,
                                     .Origin = At,
                                     .Declaration = Texture.Declaration,
                                     .Operands = std::move(Coordinates),
                                     .Width = static_cast<uint8_t>(Width),
                                     .Gathers = Gathers,
                                     .Compares = Compares});
  return Value::of(lanesOf(Id));
}

static bool samplesByFunction(std::string_view Name) {
  if (mentions(Name, {"size", "query", "samples"}))
    return false;
  for (const std::string_view Prefix :
       {"texture", "texelFetch", "tex1D", "tex2D", "tex3D", "texCUBE", "shadow1D", "shadow2D"})
    if (Name.starts_with(Prefix))
      return true;
  return isOneOf(Name, {"imageLoad", "subpassLoad"}) || Name.starts_with("SAMPLE_") ||
         Name.starts_with("LOAD_TEXTURE");
}

std::optional<Value> Evaluator::textureIntrinsic(Node Call, const Arguments &Given, const Value &Receiver) {
  const std::string_view Name = Call.text();
  if (!Plan.Scope)
    return std::nullopt;
  // Vulkan GLSL joins a texture and a sampler with a constructor.
  if (Name.starts_with("sampler") && Given.size() == 2)
    return Value{.Name = Given[0].Name, .Type = Name, .Declaration = Given[0].Declaration};

  const bool IsMethod = !Call[0].is(Op::Empty);
  const bool IsLoad = Name == "Load" || Name == "SubpassLoad";
  if (IsMethod ? !(Name.starts_with("Sample") || Name.starts_with("Gather") || IsLoad) ||
                     mentions(Receiver.Type, {"buffer"})
               : !samplesByFunction(Name) || Given.empty())
    return std::nullopt;
  const Value &Texture = IsMethod ? Receiver : Given[0];
  const bool TakesSampler =
      IsMethod ? !IsLoad && !Receiver.Type.starts_with("Sampler") : Name.starts_with("SAMPLE_TEXTURE");
  const size_t At = (IsMethod ? 0 : 1) + TakesSampler;
  const bool Gathers = mentions(Name, {"gather"}) && !mentions(Name, {"green", "blue", "alpha"});
  const bool Divides = mentions(Name, {"proj"});
  const bool Compares = mentions(Name, {"cmp"}) || Name.starts_with("shadow") ||
                        (!IsMethod && Texture.Type.find("Shadow") != std::string_view::npos);

  Lanes Coordinates;
  const size_t ReferenceLane = mentions(Texture.Type, {"2darray", "cube"}) ? 3 : 2;
  const bool SeparateReference = IsMethod || Gathers || mentions(Texture.Type, {"cubearray"});
  if (At < Given.size()) {
    const unsigned Needed = Divides ? 4 : Compares && !SeparateReference ? ReferenceLane + 1 : 2;
    const bool KnowsWidth = !Given[At].Numbers.empty() && !Given[At].Loose;
    Coordinates = (KnowsWidth ? Given[At] : widen(Given[At], Call.argument(At), Needed)).Numbers;
  }
  if (Compares && SeparateReference && At + 1 < Given.size()) {
    sink(SinkKind::Reference, Texture.Name, Call, widen(Given[At + 1], Call.argument(At + 1), 1).Numbers);
  } else if (Compares && Coordinates.size() > ReferenceLane) {
    Lanes Reference{Coordinates[ReferenceLane]};
    if (Divides)
      Reference.push_back(Coordinates.back());
    sink(SinkKind::Reference, Texture.Name, Call, std::move(Reference));
    Coordinates.erase(Coordinates.begin() + ReferenceLane);
  } else if (Coordinates.size() > 2 &&
             (IsMethod ? isOneOf(baseNameOf(Texture.Type), {"Texture2D"}) && !IsLoad
                       : (Divides || Name.starts_with("tex2D")) && !mentions(Texture.Type, {"3d"}))) {
    // A two-dimensional lookup ignores z.
    Coordinates.erase(Coordinates.begin() + 2);
  }
  for (size_t Extra = At + 1 + (Compares && SeparateReference); Extra < Given.size(); ++Extra)
    Coordinates.append(flatten(Given[Extra]));

  const bool OtherChannel = !IsMethod && Gathers && !Compares &&
                            Given.size() == (mentions(Name, {"offset"}) ? 4U : 3U) &&
                            Out.constant(numbers(Given.back(), Call)[0]) != 0.0;
  if (OtherChannel || (mentions(Name, {"gather"}) && !Gathers))
    return unknown(Call, std::move(Coordinates), "vec4");
  Value Result = fetch(Texture, std::move(Coordinates), Call, Gathers, Compares);
  if (Name.starts_with("SAMPLE_DEPTH"))
    Result.Numbers.resize(1);
  return Result;
}

} // namespace revz
