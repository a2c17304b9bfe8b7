#include "lib/source/Words.h"
#include "lib/values/Evaluator.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

namespace {
struct Intrinsic {
  std::string_view Name;
  size_t Arguments;
  TermKind Kind;
  std::string_view Operator;
};
} // namespace

/// Functions that work lane by lane.
static const Intrinsic *findIntrinsic(std::string_view Name, size_t Arguments) {
  using enum TermKind;
  static constexpr Intrinsic Known[] = {
      {"min", 2, Min},
      {"max", 2, Max},
      {"fmin", 2, Min},
      {"fmax", 2, Max},
      {"fminf", 2, Min},
      {"fmaxf", 2, Max},
      {"min3", 3, Min},
      {"max3", 3, Max},
      {"Min3", 3, Min},
      {"Max3", 3, Max},
      {"WaveActiveMin", 1, Min},
      {"WaveActiveMax", 1, Max},
      {"subgroupMin", 1, Min},
      {"subgroupMax", 1, Max},
      {"clamp", 3, Clamp},
      {"saturate", 1, Clamp},
      {"mix", 3, Mix},
      {"lerp", 3, Mix},
      {"abs", 1, Abs},
      {"fabs", 1, Abs},
      {"fabsf", 1, Abs},
      {"dFdx", 1, Derivative},
      {"dFdy", 1, Derivative},
      {"ddx", 1, Derivative},
      {"ddy", 1, Derivative},
      {"ddx_fine", 1, Derivative},
      {"ddy_fine", 1, Derivative},
      {"asuint", 1, Bits},
      {"asfloat", 1, Bits},
      {"floatBitsToUint", 1, Bits},
      {"uintBitsToFloat", 1, Bits},
      {"lessThan", 2, Compare, "<"},
      {"greaterThan", 2, Compare, ">"},
      {"lessThanEqual", 2, Compare, "<="},
      {"greaterThanEqual", 2, Compare, ">="},
      {"equal", 2, Compare, "=="},
      {"notEqual", 2, Compare, "!="},
      {"step", 2, Compare, "<="},
  };
  const auto *Found = llvm::find_if(Known, [&](const Intrinsic &Each) { return Each.Name == Name; });
  return Found != std::end(Known) && Found->Arguments == Arguments ? Found : nullptr;
}

std::optional<Value> Evaluator::intrinsic(Node Call, const Arguments &Given, const Value & /*Receiver*/) {
  const std::string_view Name = Call.text();
  if (!Call[0].is(Op::Empty) || Given.empty())
    return std::nullopt;
  if (const Intrinsic *Known = findIntrinsic(Name, Given.size())) {
    Arguments Operands;
    for (const auto &[Index, Argument] : llvm::enumerate(Given))
      Operands.push_back(asNumbers(Argument, Call.argument(Index)));
    return combine(Known->Kind, Call, Operands, Known->Operator);
  }
  if (Name == "rcp")
    return combine(TermKind::Div, Call, {constant(1, {}), Given[0]});
  if (Name == "fwidth")
    return combine(TermKind::Abs, Call, combine(TermKind::Derivative, Call, Given[0]));
  if (Name.starts_with("QuadRead") || Name.starts_with("EvaluateAttribute") ||
      Name.starts_with("interpolateAt") || Name == "GetAttributeAtVertex" ||
      Name.starts_with("WaveReadLane") || Name.starts_with("subgroupQuad") ||
      Name.starts_with("subgroupShuffle") || Name.starts_with("subgroupBroadcast") ||
      isOneOf(Name, {"nonuniformEXT", "NonUniformResourceIndex", "move", "XMLoadFloat3", "XMLoadFloat4",
                     "XMLoadFloat4x4"}))
    return wrap(TermKind::Read, Given[0], Call);
  if (Name.starts_with("XMVectorGet") && Name.size() == 12 && isSwizzle(Name.substr(11)))
    return read(member(Given[0], Name.substr(11), Call), Call);
  if (isOneOf(Name, {"pow",   "exp",  "exp2",  "log",        "log2", "sqrt", "rsqrt", "inversesqrt",
                     "floor", "ceil", "round", "fract",      "frac", "mod",  "fmod",  "sin",
                     "cos",   "tan",  "sign",  "smoothstep", "fma",  "mad"}))
    return combine(TermKind::Function, Call, Given, Name);

  const bool KeepsWidth = isOneOf(Name, {"normalize", "cross", "reflect", "refract"});
  if (!KeepsWidth && !isOneOf(Name, {"dot", "length", "distance", "any", "all"}))
    return std::nullopt;
  Lanes Operands;
  for (const Value &Argument : Given)
    Operands.append(numbers(Argument, Call));
  static constexpr std::array<std::string_view, 5> Types{"", "", "vec2", "vec3", "vec4"};
  return unknown(Call, std::move(Operands),
                 KeepsWidth ? Types[std::min<size_t>(Given[0].Numbers.size(), 4)] : "float");
}

std::optional<Value> Evaluator::matrixIntrinsic(Node Call, const Arguments &Given, const Value &Receiver) {
  const std::string_view Name = Call.text();
  if (Given.size() == 2 && isOneOf(Name, {"mul", "XMMatrixMultiply"}))
    return multiply(Given[0], Given[1], Call, Call.argument(0), Call.argument(1), true);
  if (Name == "ftransform" || (Info.Engine == Dialect::Unity && mentions(Name, {"toclippos", "tohclip"})))
    return transform({.Name = Name, .Hints = Projects}, unknown(Call, {}, "vec4").Numbers, Call);

  const bool IsMethod = Given.empty() && !Call[0].is(Op::Empty);
  const bool Inverts =
      isOneOf(Name, {"inverse", "Inverse", "inverted", "Inverted", "invert", "Invert", "XMMatrixInverse"});
  if ((Inverts || isOneOf(Name, {"transpose", "Transpose", "XMMatrixTranspose"})) &&
      (IsMethod || !Given.empty())) {
    Value Result = IsMethod ? Receiver : Given.back();
    uint8_t Hints =
        Result.Hints & (Projects | Unprojects | Inverted) ? Result.Hints : matrixHintsOf(Result.Name);
    const bool OneWay = ((Hints & Projects) != 0) != ((Hints & Unprojects) != 0);
    if (Inverts)
      Hints = (OneWay ? Hints ^ (Projects | Unprojects) : Hints) | Inverted;
    return Value{.Name = Inverts ? Out.keep("inverse " + llvm::Twine(Result.Name)) : Result.Name,
                 .Type = Result.Type,
                 .Declaration = Result.Declaration,
                 .Hints = static_cast<uint8_t>(Hints | IsMatrix)};
  }

  const bool Divides = isOneOf(Name, {"XMVector3TransformCoord", "TransformCoord", "TransformCoordinate"});
  if (Given.size() == 2 && (Divides || isOneOf(Name, {"XMVector3Transform", "XMVector4Transform"}))) {
    Value Matrix = Given[1];
    Matrix.Hints |= Matrix.Hints & (Projects | Unprojects | Inverted) ? 0 : matrixHintsOf(Matrix.Name);
    Matrix.Type = {};
    Lanes Input = widen(Given[0], Call.argument(0), Given[0].Numbers.size() == 3 ? 3 : 4).Numbers;
    if (Name != "XMVector4Transform") {
      Input.resize(3);
      Input.push_back(constant(1, {}).Numbers[0]);
    }
    const Value Result = transform(Matrix, std::move(Input), Call);
    return Divides ? combine(TermKind::Div, Call, {Result, Value::of({Result.Numbers[3]})}) : Result;
  }

  // Libraries that take a point in window coordinates.
  if (isOneOf(Name, {"unProject", "unProjectZO", "unProjectNO", "XMVector3Unproject", "gluUnProject"}) &&
      Given.size() > 3) {
    const Lanes Point = Name == "gluUnProject" ? Lanes{0, 0, widen(Given[2], Call.argument(2), 1).Numbers[0]}
                        : Given[0].Numbers.size() > 2 ? Given[0].Numbers
                                                      : widen(Given[0], Call.argument(0), 3).Numbers;
    sink(SinkKind::Window, Name, Call, {Point[2]});
    return unknown(Call, {}, "vec3");
  }
  return std::nullopt;
}

std::optional<Value> Evaluator::effectIntrinsic(Node Call, const Arguments &Given,
                                                const Value & /*Receiver*/) {
  const std::string_view Name = Call.text();
  const bool IsMethod = !Call[0].is(Op::Empty);
  if (Name.ends_with("glReadPixels") && Given.size() == 7 &&
      Call.argument(4).text() == "GL_DEPTH_COMPONENT") {
    const SourceId Id = Out.add(Source{.Kind = SourceKind::Fetch,
                                       .Name = Name,
                                       .Origin = Call,
                                       .Width = 1,
                                       .DepthLanes = 1,
                                       .Trust = Fix::Exact,
                                       .Why = {Call.span(), "depth is read back here"}});
    // Only a single value can be followed; a buffer of them leaves the view.
    if (Call.argument(6).is(Op::Unary, "&") && !Call.argument(6)[0].is(Op::Index))
      assign(Call.argument(6), wrap(TermKind::Define, Value::of(lanesOf(Id)), Call));
    else
      sink(SinkKind::Escape, Name, Call, lanesOf(Id));
    return Value();
  }
  if (!Plan.Scope)
    return std::nullopt;

  if (Name == "clip" && Given.size() == 1) {
    sink(SinkKind::Plain, Name, Call, numbers(Given[0], Call));
  } else if (Name == "EmitVertex" || Name == "EmitStreamVertex") {
    emitGlobals(Call);
    Emitted = true;
  } else if (Name == "Append" && Given.size() == 1 && Plan.Start.ShaderStage == Stage::Geometry) {
    emit(Given[0], {}, Meaning::StageOutput, Name, Call);
  } else if (Name == "imageStore" && Given.size() >= 3) {
    sink(SinkKind::Plain, "coordinate", Call, flatten(Given[1]));
    sink(SinkKind::Memory, Given[0].Name, Call, flatten(Given.back()));
  } else if (mentions(Name, {"atomicm", "interlockedm"}) && Given.size() >= 2) {
    const TermKind Kind = Name.ends_with("Min") ? TermKind::Min : TermKind::Max;
    const Value &Operand = Name.starts_with("image") ? Given.back() : Given[1];
    if (!IsMethod && !Name.starts_with("image") && isLocal(Call.argument(0)))
      update(Call.argument(0), wrap(TermKind::Define, combine(Kind, Call, {Given[0], Operand}), Call));
    else
      sink(SinkKind::Memory, Name, Call, combine(Kind, Call, Operand).Numbers);
    return unknown(Call);
  } else if (IsMethod && Name.starts_with("Store") && Given.size() == 2) {
    sink(SinkKind::Memory, Call[0].text(), Call, flatten(Given[1]));
  } else {
    return std::nullopt;
  }
  return Value();
}

} // namespace revz
