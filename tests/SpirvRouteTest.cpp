#include "lib/project/FileParser.h"
#include "lib/project/Project.h"
#include "lib/shader/ShaderParser.h"
#include "lib/shader/spirv/Compiler.h"
#include "lib/shader/spirv/Instructions.h"
#include "tests/support/MemorySources.h"

#include <ctime>
#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Compiler.h>
#include <llvm/Support/FormatVariadic.h>
#if LLVM_ADDRESS_SANITIZER_BUILD
#include <sanitizer/lsan_interface.h>
#endif

namespace revz {
namespace {

Parsed parseThrough(const char *Route, const std::string &Path, Sources &Files) {
  setenv("REVZ_SHADER_ROUTE", Route, 1);
  Parsed Result = parseShader(*Files.read(Path), {}, Files);
  unsetenv("REVZ_SHADER_ROUTE");
  return Result;
}

bool isTyped(Node Place) {
  return Place.is(Op::Binary) || Place.is(Op::Select) || Place.is(Op::Member) || Place.is(Op::Index);
}

/// A line for each node, with everything but what only the compiler knows.
std::vector<std::string> shapeOf(const Unit &Code) {
  std::vector<std::string> Lines;
  Code.root().walk([&](Node Each) {
    if (Each.is(Op::Tag, "offset"))
      return;
    const bool IsResolved =
        Each.is(Op::Tag, "set") || Each.is(Op::Tag, "binding") || Each.is(Op::Tag, "location");
    const Span Whole = Each.span(), Token = Each.token();
    Lines.push_back(llvm::formatv(
        "{0}:{1}-{2} token {3}:{4}-{5} kind {6} '{7}' '{8}' flags {9} children {10}", Whole.Path, Whole.Begin,
        Whole.End, Token.Path, Token.Begin, Token.End, static_cast<int>(Each.op()), Each.text(),
        isTyped(Each) || IsResolved ? "" : Each.detail(), Each.data().Flags,
        Each.size() - (Each.tag("offset") ? 1 : 0)));
  });
  return Lines;
}

void expectSameShape(const Unit &ThroughSpirv, const Unit &ThroughClang) {
  const std::vector<std::string> First = shapeOf(ThroughSpirv), Second = shapeOf(ThroughClang);
  const auto [Ours, Theirs] = std::ranges::mismatch(First, Second);
  if (Ours != First.end() || Theirs != Second.end())
    ADD_FAILURE() << "SPIR-V: " << (Ours == First.end() ? "end" : *Ours)
                  << "\nClang:  " << (Theirs == Second.end() ? "end" : *Theirs);
}

/// One shader, which must come out of both routes with the same shape.
class Lowered {
public:
  Lowered(const std::string &Path, const std::string &Text)
      : Files({{Path, Text}}), Result(parseThrough("spirv", Path, Files)) {
    expectSameShape(unit(), parseThrough("clang", Path, Files).Units.at(0));
  }

  const Unit &unit() const { return Result.Units.at(0); }
  std::string whyNot() const { return Result.Gaps.empty() ? "" : Result.Gaps[0].Reason; }
  std::string tagOf(std::string_view Name, std::string_view Key) const {
    return std::string(unit().named(Name).at(0).tag(Key).detail());
  }

  /// By the text of each expression that can have one.
  std::map<std::string, std::string> types() {
    std::map<std::string, std::string> Types;
    unit().root().walk([&](Node Each) {
      if (isTyped(Each))
        Types[std::string(Files.text(Each.span()))] = Each.detail();
    });
    return Types;
  }

private:
  test::MemorySources Files;
  Parsed Result;
};

using Types = std::map<std::string, std::string>;

TEST(SpirvRoute, TypesGlslExpressions) {
  Lowered Shader("a.frag", R"(#version 450
    layout(binding = 0) uniform Camera { mat4 view; vec4 planes[2]; } camera;
    layout(binding = 1) uniform sampler2D depths;
    layout(location = 0) out vec4 colour;
    const float Two = 2.0;
    float pick(float a, out float b) { b = a; return -a; }
    void main() {
      float d = texture(depths, camera.planes[1].xy).r;
      int i = 1;
      vec4 v = camera.view * vec4(d, 1, Two * 3.0, d);
      colour.xy += (v.zw / d) - i;
      mat3 sum = mat3(d) + inverse(mat3(d));
      if (v == colour && pick(d, d) > Two)
        colour.z = d > 0.5 ? v.x : sum[i][2] * 2;
    })");
  EXPECT_EQ(Shader.whyNot(), "");
  EXPECT_EQ(Shader.types(), (Types{{"camera.planes", "vec4[2]"},
                                   {"camera.planes[1]", "vec4"},
                                   {"camera.planes[1].xy", "vec2"},
                                   {"texture(depths, camera.planes[1].xy).r", "float"},
                                   {"camera.view", "mat4"},
                                   {"Two * 3.0", ""},
                                   {"camera.view * vec4(d, 1, Two * 3.0, d)", "vec4"},
                                   {"colour.xy", "vec2"},
                                   {"v.zw", "vec2"},
                                   {"v.zw / d", "vec2"},
                                   {"(v.zw / d) - i", "vec2"},
                                   {"mat3(d) + inverse(mat3(d))", "mat3"},
                                   {"v == colour", "bool"},
                                   {"pick(d, d) > Two", "bool"},
                                   {"v == colour && pick(d, d) > Two", "bool"},
                                   {"colour.z", "float"},
                                   {"d > 0.5", "bool"},
                                   {"v.x", "float"},
                                   {"sum[i]", "vec3"},
                                   {"sum[i][2]", "float"},
                                   {"sum[i][2] * 2", "float"},
                                   {"d > 0.5 ? v.x : sum[i][2] * 2", "float"}}));
}

TEST(SpirvRoute, TypesEveryHlslEntryPoint) {
  Lowered Shader("a.hlsl", R"(
    cbuffer Frame : register(b0) { float4x3 World; float4x4 Projection; };
    struct Pixel { float4 Position : SV_Position; };
    Texture2D Depths; SamplerState Nearest;
    Pixel vertexMain(float3 p : POSITION) {
      Pixel o = (Pixel)0;
      o.Position = mul(Projection, float4(p * World[0], 1)).xyww;
      return o;
    }
    float3 pixelMain(Pixel i) : SV_Target {
      [branch] if (Depths.Sample(Nearest, i.Position.xy).r < 1) discard;
      return log10(i.Position.z) * float3(1, 2, 3);
    })");
  EXPECT_EQ(Shader.whyNot(), "");
  EXPECT_EQ(Shader.types(), (Types{{"o.Position", "float4"},
                                   {"World[0]", "float3"},
                                   {"p * World[0]", "float3"},
                                   {"mul(Projection, float4(p * World[0], 1)).xyww", "float4"},
                                   {"i.Position", "float4"},
                                   {"i.Position.xy", "float2"},
                                   {"Depths.Sample(Nearest, i.Position.xy).r", "float"},
                                   {"Depths.Sample(Nearest, i.Position.xy).r < 1", "bool"},
                                   {"i.Position.z", "float"},
                                   {"log10(i.Position.z) * float3(1, 2, 3)", "float3"}}));
}

TEST(SpirvRoute, ReadsEveryStatementAndOldGlsl) {
  const Lowered Shader("a.frag", R"(
    #define HALF(x) ((x) * 0.5)
    uniform sampler2D depths; varying vec2 uv;
    const vec2 taps[2] = vec2[](vec2(0), vec2(1));
    void main() {
      float a = 0.0, b;
      for (int i = 0, j = 1; i < 2; i++, --j) a += texture2D(depths, uv + taps[i]).r;
      for (;;) break;
      while (a > 1.0) { a = HALF(a - 1.0); continue; }
      do b = a = -(a); while (a < 0.0);
      switch (int(a)) { case -1: case 2: return; default: ; b = 1.0; }
      if (a < b) ; else if (!(a < b ^^ b > 0.0)) discard;
      gl_FragColor = vec4(a);
    })");
  EXPECT_EQ(Shader.whyNot(), "");
  EXPECT_TRUE(Shader.unit().info().ThroughSpirv);
}

TEST(SpirvRoute, ReflectsOffsetsAndBindings) {
  const Lowered Shader("a.vert", R"(#version 450
    const int Base = 3;
    struct Light { vec3 direction; float bias; };
    layout(set = 1, binding = Base + 1) uniform Frame { float zNear; vec3 eye; float zFar; Light sun; };
    uniform sampler2D unbound;
    layout(location = 2 * Base) out float height;
    void main() { height = zNear; })");
  EXPECT_EQ(Shader.tagOf("eye", "offset"), "16");
  EXPECT_EQ(Shader.tagOf("zFar", "offset"), "28");
  EXPECT_EQ(Shader.tagOf("bias", "offset"), "12");
  EXPECT_EQ(Shader.tagOf("Frame", "binding"), "4");
  EXPECT_EQ(Shader.tagOf("height", "location"), "6");
  EXPECT_EQ(Shader.tagOf("unbound", "binding"), "");
}

TEST(SpirvRoute, GivesNoOffsetWhereDirect3DAndVulkanDisagree) {
  const Lowered Shader("a.hlsl", R"(
    cbuffer Frame { float Near; float3 Eye; float Splits[2]; float Far; };
    float4 main() : SV_Target { return Far; })");
  EXPECT_EQ(Shader.tagOf("Eye", "offset"), "4");
  EXPECT_EQ(Shader.tagOf("Splits", "offset"), "16");
  EXPECT_EQ(Shader.tagOf("Far", "offset"), "");
}

TEST(SpirvRoute, LeavesToClangWhatDoesNotCompile) {
  const Lowered Shader("a.frag", "#version 330\nvoid main() { gl_FragDepth = vec3(1.0) * vec2(1.0); }");
  EXPECT_FALSE(Shader.unit().info().ThroughSpirv);
  EXPECT_FALSE(Shader.unit().info().Compiles);
  EXPECT_NE(Shader.whyNot().find("wrong operand types"), std::string::npos);
}

TEST(SpirvRoute, SurvivesACrashOfGlslang) {
#if LLVM_ADDRESS_SANITIZER_BUILD
  // Nothing frees what the abandoned stack owned.
  const __lsan::ScopedDisabler AllowLeaks;
#endif
  // glslang 12 crashes on the result of a function that has no body.
  const Lowered Shader("a.hlsl", R"(
    float4 read();
    RWByteAddressBuffer Output;
    void store() { float4 depth = read(); Output.Store4(0, asuint(depth)); })");
  EXPECT_EQ(Shader.unit().named("asuint").size(), 1U);
}

TEST(SpirvRoute, GivesTheElementOfATextureNoWrongType) {
  Lowered Shader("a.hlsl",
                 "Texture2D<float> Depths; float main(uint2 p : P) : SV_Target { return Depths[p] * 2; }");
  EXPECT_EQ(Shader.types(), (Types{{"Depths[p]", ""}, {"Depths[p] * 2", "float"}}));
}

ShaderTokens functionReturning(const std::string &Value) {
  ShaderTokens Shader;
  const std::string Text = "float f ( float a , float b , float c ) { return " + Value + " ; }";
  for (const llvm::StringRef Word : llvm::split(Text, ' '))
    Shader.Tokens.push_back({Word.str()});
  return Shader;
}

TEST(SpirvRoute, DeclinesATreeThatTheCompilerContradicts) {
  const ShaderTokens Written = functionReturning("( a + b ) * c");
  const Compiled Output = compileToSpirv(Written, outlineOf(Written));
  const Module Code(Output.Words, Language::Glsl);
  const auto LowerOnto = [&](const std::string &Value) {
    const ShaderTokens Read = functionReturning(Value);
    const ShaderView Tokens(Read);
    Syntax Tree(Tokens, outlineOf(Read));
    lowerInstructions(Code, Output.FirstLine, Language::Glsl, Tree);
  };
  EXPECT_NO_THROW(LowerOnto("( a + b ) * c"));
  EXPECT_THROW(LowerOnto("( a + b * c )"), Declined);
  EXPECT_THROW(LowerOnto("( a - b ) * c"), Declined);
}

// REVZ_SHADER_CORPUS points this at any other tree.
TEST(SpirvRoute, AgreesWithClangOnEveryShader) {
  const char *Corpus = std::getenv("REVZ_SHADER_CORPUS");
  Project Opened({.WorkingDirectory = Corpus ? Corpus : REVZ_ROOT "/fixtures/render", .UseCache = false});
  Sources &Files = Opened.sources();
  int Shaders = 0, Compiled = 0, Taken = 0;
  std::clock_t WithSpirv = 0, WithClang = 0;
  for (const std::string &Path : Files.paths()) {
    const bool IsWanted = Corpus || Path.find("shaders/") != std::string::npos;
    if (!IsWanted || !mayBeShader(Path) || kindOf(*Files.read(Path)) != FileKind::Shader)
      continue;
    const std::clock_t Start = std::clock();
    const Parsed First = parseThrough("spirv", Path, Files);
    const std::clock_t Middle = std::clock();
    const Parsed Second = parseThrough("clang", Path, Files);
    WithSpirv += Middle - Start;
    WithClang += std::clock() - Middle;
    ASSERT_EQ(First.Units.size(), Second.Units.size());
    for (size_t Index = 0; Index < First.Units.size(); ++Index)
      expectSameShape(First.Units[Index], Second.Units[Index]);
    if (First.Units.empty())
      continue;
    ++Shaders;
    Compiled += First.Units[0].info().Compiles;
    Taken += First.Units[0].info().ThroughSpirv;
  }
  EXPECT_GT(Taken, 0);
  llvm::outs() << llvm::formatv(
      "{0} shaders, {1} compile, {2} through SPIR-V. CPU ms: {3}, with Clang alone {4}\n", Shaders, Compiled,
      Taken, WithSpirv * 1000 / CLOCKS_PER_SEC, WithClang * 1000 / CLOCKS_PER_SEC);
}

} // namespace
} // namespace revz
