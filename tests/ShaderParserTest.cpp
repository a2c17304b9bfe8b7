#include "lib/shader/ShaderParser.h"

#include "lib/engines/StringShaders.h"
#include "lib/shader/Limits.h"
#include "tests/support/MemorySources.h"
#include "tests/support/Samples.h"

#include <gtest/gtest.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <random>

namespace revz {
namespace {

using test::repeat;

using Strings = std::vector<std::string>;

struct ShaderFile {
  ShaderFile(const std::string &Path, const std::string &Text, std::map<std::string, std::string> Others = {})
      : Files((Others[Path] = Text, Others)),
        Result(isShader(Path, Text) ? parseShader(*Files.read(Path), {}, Files)
                                    : parseStringShaders(*Files.read(Path), Files)) {}

  const Unit &unit() const { return Result.Units.at(0); }
  Node named(std::string_view Name) const { return unit().named(Name).at(0); }
  bool has(std::string_view Name) const {
    return llvm::any_of(Result.Units, [&](const Unit &Each) { return !Each.named(Name).empty(); });
  }
  std::string_view text(Node Wanted) { return Files.text(Wanted.span()); }

  Strings each(uint32_t UnitInfo::*Field) const {
    Strings Values;
    for (const Unit &Each : Result.Units)
      Values.emplace_back(Each.string(Each.info().*Field));
    return Values;
  }
  std::string gaps() const {
    return llvm::join(llvm::map_range(Result.Gaps, std::mem_fn(&Gap::Reason)), "; ");
  }
  /// The file's children, on one line.
  std::string graph() const {
    const std::string Dump = unit().dump();
    llvm::SmallVector<llvm::StringRef> Words;
    llvm::SplitString(llvm::StringRef(Dump).drop_front(5).drop_back(2), Words);
    return llvm::join(Words, " ") + gaps();
  }

  test::MemorySources Files;
  Parsed Result;
};

std::string glsl(const std::string &Text) { return ShaderFile("a.glsl", Text).graph(); }
std::string hlsl(const std::string &Text) { return ShaderFile("a.hlsl", Text).graph(); }

std::string shaderBodyOf(const std::string &Statements) {
  const std::string Graph = hlsl("void depth() {" + Statements + "\n}");
  return llvm::StringRef(Graph).split("(Block ").second.drop_back(2).str();
}

TEST(ShaderRecognition, TellsShadersFromOtherFiles) {
  EXPECT_TRUE(isShader("SKY.FRAG", ""));
  EXPECT_TRUE(isShader("fog.h", "float fog(vec3 p) { return p.z; }"));
  EXPECT_TRUE(isShader("blur.cs", "#version 430\nvoid main() {}"));
  EXPECT_FALSE(isShader("math.h", "static float dot3(const vec3 *a) { return a->x; }"));
  EXPECT_FALSE(isShader("quat.h", "struct Quat { union { vec3 axis; }; Quat() {} };"));
  EXPECT_FALSE(isShader("flags.h", "inline bool any(uint32 bits) { return bits; }"));
  EXPECT_FALSE(isShader("shared.h", "struct Light { float3 position; };"));
  EXPECT_FALSE(isShader("Camera.cs", "using System; class A { float3 F() { return p; } }"));
  EXPECT_FALSE(isShader("Program.fs", "let square x = x * x"));
}

TEST(ShaderRecognition, FindsLanguageAndStage) {
  const auto Info = [](const char *Path, const char *Text) { return ShaderFile(Path, Text).unit().info(); };
  EXPECT_EQ(Info("a.frag", "float4 main() : SV_Target { return 0; }").Lang, Language::Hlsl);
  EXPECT_EQ(Info("a.frag", "void main() {}").Lang, Language::Glsl);
  EXPECT_EQ(Info("a.vert.glsl", "void main() {}").ShaderStage, Stage::Vertex);
  EXPECT_EQ(Info("a_vertex.glsl", "void main() {}").ShaderStage, Stage::Vertex);
  EXPECT_EQ(Info("depthPS.hlsl", "void main() {}").ShaderStage, Stage::Fragment);
  EXPECT_EQ(Info("a.glsl", "void main() { gl_Position = p; EmitVertex(); }").ShaderStage, Stage::Geometry);
  const ShaderFile Mixed("a.hlsl", "struct V { float4 p : SV_Position; };\n"
                                   "V a() { V v; return v; }\nfloat4 b(V v) : SV_Target { return v.p; }");
  EXPECT_EQ(Mixed.unit().info().ShaderStage, Stage::Unknown);
  EXPECT_EQ(Mixed.named("a").tag("stage").detail(), "vertex");
  EXPECT_EQ(Mixed.named("b").tag("stage").detail(), "fragment");
}

TEST(ShaderRecognition, SplitsAFileAtItsHeadings) {
  for (const auto &[First, Second] : {std::pair("#type vertex", "#type fragment"),
                                      {"#shader vertex", "#shader pixel"},
                                      {"#[vertex]", "#[fragment]"},
                                      {"@vs a", "@end\n@fs b"}}) {
    const ShaderFile Shader("a.glsl", std::string("float common;\n") + First + "\nvoid main() { a; }\n" +
                                          Second + "\nvoid main() { b; }\n");
    ASSERT_EQ(Shader.Result.Units.size(), 2U) << First;
    const Unit &Last = Shader.Result.Units[1];
    EXPECT_EQ(Last.info().ShaderStage, Stage::Fragment);
    EXPECT_TRUE(Last.named("a").empty() && !Last.named("b").empty() && !Last.named("common").empty());
  }
}

TEST(ShaderRecognition, ListsLanguagesThatItDoesNotRead) {
  EXPECT_EQ(ShaderFile("a.wgsl", "fn f(depth: f32) {}").gaps(), "revz does not read WGSL");
  EXPECT_EQ(ShaderFile("a.metal", "float twice(float x) { return 2 * x; }").gaps(), "");
}

TEST(ShaderDeclarations, Glsl) {
  EXPECT_EQ(glsl("precision highp float; layout(depth_greater) out highp float gl_FragDepth;"),
            "(Var gl_FragDepth :float (Tag depth_greater) (Tag out))");
  EXPECT_EQ(glsl("layout(binding = 1) uniform U { vec3 a[4]; } u;"),
            "(Record U (Tag binding :1) (Tag uniform) (Tag block) (Var a :vec3[4] (Tag offset :0))) "
            "(Var u :U (Tag binding :1) (Tag uniform))");
  EXPECT_EQ(glsl("buffer B { float n, f; };"), "(Record B (Tag buffer) (Tag block) (Tag anonymous) (Var n "
                                               ":float (Tag offset :0)) (Var f :float (Tag offset :4)))");
  EXPECT_EQ(glsl("const float[1] k = float[](.5);"), "(Var k :float[1] (Call float[] (Empty) (Number .5)))");
}

TEST(ShaderDeclarations, Hlsl) {
  EXPECT_EQ(hlsl("[[vk::binding(1, 2)]] Texture2D<unorm float> t : register(t0);"),
            "(Var t :Texture2D<float> (Tag binding :1) (Tag set :2) (Tag register :t0))");
  EXPECT_EQ(hlsl("cbuffer C : register(b0) { float n; }"),
            "(Record C (Tag uniform) (Tag register :b0) (Tag block) (Tag anonymous) (Var n :float (Tag "
            "offset :0)))");
  EXPECT_EQ(hlsl("template<typename T> T f(in out float const d : DEPTH);"),
            "(Function f :T (Param d :float (Tag inout) (Tag semantic :DEPTH)))");
  EXPECT_EQ(hlsl("float s <string Name = \"s\";> = 1; technique T { pass P { ZFunc = LESS; } }"),
            "(Var s :float (Number 1)) (Var T :technique (Tag ZFunc :LESS))");
  EXPECT_EQ(hlsl("CBUFFER_START(A)\nTEXTURE2D(t);\nCBUFFER_END\nstruct V { FOG(1) float z; INSTANCE_ID };"),
            "(Var t :TEXTURE2D) (Record V (Var z :float))");
}

TEST(ShaderStatements, KeepTheirShape) {
  EXPECT_EQ(shaderBodyOf("[branch] if (a) discard;"), "(If (Name a) (Jump discard))");
  EXPECT_EQ(shaderBodyOf("V v = (V)0, w[2];"), "(Var v :V (Cast :V (Number 0))) (Var w :V[2])");
  EXPECT_EQ(shaderBodyOf("x = (a) - (float)-b;"),
            "(Assign = (Name x) (Binary - (Name a) (Cast :float (Unary - (Name b)))))");
  EXPECT_EQ(shaderBodyOf("b.Load<float>(0.5.xx.y);"),
            "(Call Load :<float> (Name b) (Member y (Member xx (Number 0.5))))");
  EXPECT_EQ(shaderBodyOf("f(a < b, c > (d));"),
            "(Call f (Empty) (Binary < (Name a) (Name b)) (Binary > (Name c) (Name d)))");
  EXPECT_EQ(shaderBodyOf("sample = class ^^ new;"),
            "(Assign = (Name sample) (Binary ^^ (Name class) (Name new)))");
  EXPECT_EQ(shaderBodyOf("UNROLL(2) while (a) {}"),
            "(Call UNROLL (Empty) (Number 2)) (Loop (Empty) (Name a) (Empty) (Block))");
  EXPECT_EQ(shaderBodyOf("TRANSFER(o)\nUNITY_BRANCH if (a) return;"),
            "(Call TRANSFER (Empty) (Name o)) (If (Name a) (Return))");
}

TEST(ShaderStatements, LostCodeIsAGapOnlyNearDepth) {
  const ShaderFile Broken("a.hlsl", "float f(float depth) { return g(depth; }\n"
                                    "float g(float x) { return h(x; }\nfloat k() { return kept; }");
  EXPECT_EQ(Broken.gaps(), "could not parse this part of 'f'");
  EXPECT_TRUE(Broken.has("kept"));
  EXPECT_EQ(ShaderFile("a.hlsl", "DEFINE_TEST(sky, return depth == 1;)").gaps(),
            "could not parse this declaration");
}

TEST(ShaderRanges, FollowMacros) {
  ShaderFile Shader("a.glsl",
                    "#define FAR 1.0\n#define CLOSER(a, b) ((a) < (b))\n#define TWICE(a) a * 2 + 3\n"
                    "void f() { CLOSER(d - e, FAR); TWICE(g); (h / i); }");
  EXPECT_EQ(Shader.text(Shader.named("<")), "CLOSER(d - e, FAR)");
  EXPECT_TRUE(Shader.named("<").has(FromMacro) && !Shader.named("<").has(Inexact));
  EXPECT_EQ(Shader.text(Shader.named("-")), "d - e");
  EXPECT_EQ(Shader.text(Shader.named("1.0")), "FAR");
  EXPECT_EQ(Shader.Files.text(Shader.named("1.0").token()), "1.0");
  EXPECT_TRUE(Shader.named("*").has(Inexact));
  EXPECT_EQ(Shader.text(Shader.named("/")), "h / i");
  EXPECT_TRUE(Shader.named("/").has(Parenthesized));
}

TEST(ShaderIncludes, ComeInManySpellings) {
  for (const char *Line :
       {"#include \"b.glsl\"", "#import <b.glsl>", "#pragma include(b.glsl)", "//!include b.glsl",
        "@include 'b.glsl'", "#define NAME \"b.glsl\"\n#include NAME"}) {
    const ShaderFile Shader("a.frag",
                            std::string("#include \"missing\"\n") + Line + "\nvoid main() { used(); }",
                            {{"b.glsl", "#include \"a.frag\"\nvoid used() { inner; }"}});
    EXPECT_EQ(Shader.named("inner").path(), "b.glsl") << Line;
  }
}

TEST(ShaderIncludes, LendOnlyWhatIsReached) {
  const ShaderFile Shader("a.hlsl", "#include \"b.hlsli\"\nvoid own() {}",
                          {{"b.hlsli", "cbuffer C { float a, b; }\nvoid idle() {}\n"
                                       "struct S { float f() { return a; } float g() { return 0; } };\n"
                                       "void main() { S s; s.f(); }"}});
  EXPECT_TRUE(Shader.has("own") && Shader.has("main") && Shader.has("f") && Shader.has("b"));
  EXPECT_FALSE(Shader.has("idle") || Shader.has("g"));
}

TEST(ShaderTemplating, PlaceholdersAreNames) {
  EXPECT_EQ(glsl("${header}\n@foreach i @list\nfloat d@i = @far + ${near};\n@endforeach"),
            "(Var d@i :float (Binary + (Name @far) (Name ${near})))");
}

TEST(ShaderTemplating, ACommentInShiftJisDoesNotSwallowTheNextLine) {
  EXPECT_EQ(glsl("// \x95\\\r\nfloat d;"), "(Var d :float)");
}

TEST(ShaderVariants, ReachEveryBranch) {
  const ShaderFile Shader("a.frag", "#ifdef HIGH\n#define TAPS 9\n#else\n#define TAPS 1\n#endif\n"
                                    "void main() { depth;\n#if TAPS > 4 && @soft\nwide;\n#endif\n"
                                    "#if MODE == 2\ntwo;\n#elif MODE == 7\nseven;\n#endif\n}");
  EXPECT_EQ(Shader.each(&UnitInfo::Variant), (Strings{"", "$soft=1 HIGH=1 MODE=2", "MODE=7"}));
  EXPECT_TRUE(Shader.has("wide") && Shader.has("two") && Shader.has("seven"));
  EXPECT_TRUE(Shader.has("!(MODE == 2) && (MODE == 7)"));
  EXPECT_EQ(Shader.gaps(), "");
}

TEST(ShaderVariants, LeaveWhatTheProjectSwitchesOff) {
  const ShaderFile Shader("a.frag", "#define OLD 0\nvoid main() {\n#if OLD\nold(depth);\n#endif\n"
                                    "#if 0\nnever(depth);\n#endif\n}");
  EXPECT_FALSE(Shader.has("old") || Shader.has("never"));
  EXPECT_EQ(Shader.gaps(), "");
}

TEST(ShaderVariants, KeepStagesApart) {
  const ShaderFile Shader("a.glsl", "#ifdef VERTEX\nvoid main() { gl_Position = p; }\n#endif\n"
                                    "#ifdef FRAGMENT\nvoid main() { gl_FragDepth = d; }\n#endif\n");
  ASSERT_EQ(Shader.Result.Units.size(), 3U);
  EXPECT_EQ(Shader.Result.Units[1].info().ShaderStage, Stage::Vertex);
  EXPECT_EQ(Shader.Result.Units[2].info().ShaderStage, Stage::Fragment);
}

TEST(ShaderVariants, AnUnreachedBranchIsAGap) {
  EXPECT_EQ(ShaderFile("a.frag", "#if FEATURE(3)\nfloat depth;\n#endif\n").gaps(),
            "found no set of defines that reaches this branch; give one with -D");
}

TEST(ShaderLimits, AreNamed) {
  const auto Refuses = [](const std::string &Text, size_t Limit,
                          std::map<std::string, std::string> Others = {}) {
    return llvm::StringRef(ShaderFile("a.frag", Text, std::move(Others)).gaps())
        .contains(std::to_string(Limit));
  };
  EXPECT_TRUE(Refuses("#define D(x) x x\n" + repeat("D(", 60) + "a" + repeat(")", 60), MaxShaderTokens));
  EXPECT_TRUE(Refuses("float a = " + repeat("(", 100'000) + ";", MaxShaderNesting));
  EXPECT_TRUE(Refuses(repeat("#if 1\n", 100'000), MaxShaderNesting));

  std::string Chain = "#if 0\n", Doubling = "#define M0\n";
  std::map<std::string, std::string> Deep, Wide;
  for (int Index = 0; Index < 100; ++Index) {
    const std::string This = std::to_string(Index), Next = std::to_string(Index + 1);
    Chain += "#elif MODE == " + This + "\nfloat depth;\n";
    Doubling += "#define M" + Next + " M" + This + " M" + This + "\n";
    Deep[This] = "#include \"" + Next + "\"\n";
    if (Index < 40)
      Wide[This] = repeat(Deep[This], 2);
  }
  EXPECT_TRUE(Refuses(Chain + "#endif\n", MaxShaderVariants));
  EXPECT_TRUE(Refuses(Doubling + "M100", MaxShaderTokens));
  EXPECT_TRUE(Refuses(Doubling + "#if M100\n#endif\n", MaxShaderTokens));
  EXPECT_TRUE(Refuses("#include \"0\"\n", MaxShaderIncludeDepth, Deep));
  EXPECT_TRUE(Refuses("#include \"0\"\n", MaxShaderIncludes, Wide));
}

TEST(StringShaders, AreJoinedThroughMacros) {
  ShaderFile Host("a.c", R"(#define UNIFORMS(name) "uniform float " name ";\n" \
    "#define HALF 0.5\n"
    const char *title = "not a shader";
    const char sky[] = UNIFORMS("bias") "void main() {\n"
      "  gl_Position.z += bias * HALF;\n"
      "  x = a /" " b; }\n";)");
  EXPECT_EQ(Host.each(&UnitInfo::Label), Strings{"sky"});
  EXPECT_EQ(Host.text(Host.named("+=")), "gl_Position.z += bias * HALF");
  EXPECT_FALSE(Host.named("+=").has(Inexact));
  EXPECT_EQ(Host.Files.text(Host.named("0.5").token()), "0.5");
  EXPECT_TRUE(Host.named("/").has(Inexact));
}

TEST(StringShaders, ComeInManyForms) {
  for (const char *Code :
       {"auto s = R\"x(void main() {\n gl_FragDepth = a - b; })x\";",
        "#define GLSL(code) \"#version 330\\n\" #code\nauto s = GLSL(void main() { gl_FragDepth = a - b; });",
        "auto s = header + \"void main() { k = \" + std::to_string(k) + \"; gl_FragDepth = a - b; }\";",
        "void f() { s << \"void main() {\\n\"; s << \"gl_FragDepth = a - b;\" << std::endl; s << \"}\"; }",
        "auto s = R\"(float linear(float depth) { return a - b; })\";",
        "const char *s[] = {\"void main() {\\n\", \"k = %d; gl_FragDepth = a - b;\\n\", \"}\\n\"};"}) {
    ShaderFile Host("a.cpp", Code);
    EXPECT_EQ(Host.text(Host.named("-")), "a - b") << Code;
    EXPECT_EQ(Host.gaps(), "") << Code;
  }
}

TEST(StringShaders, MayFillAShaderFile) {
  ShaderFile Wrapped("a.frag", "R\"(\nvoid main() { gl_FragDepth = a - b; }\n)\"");
  EXPECT_EQ(Wrapped.text(Wrapped.named("-")), "a - b");
}

TEST(StringShaders, APieceThatTouchesDepthIsAGap) {
  const ShaderFile Host("a.cpp", R"(void add() { if (sky) out << "gl_Position.z = gl_Position.w;\n"; })");
  EXPECT_EQ(Host.gaps(), "this is a piece of a shader that is put together at run time");
}

TEST(EngineShaders, ShaderLabGivesAUnitForEachPass) {
  ShaderFile Shader("a.shader", R"(Shader "A" { SubShader {
    Pass { Name "Fill" CGPROGRAM
      #pragma vertex shared
      #if !UNITY_REVERSED_Z
      float forwardOnly;
      #endif
    ENDCG }
    Pass { CGPROGRAM float second; ENDCG } }
    CGINCLUDE void shared() { a - b; } ENDCG })");
  EXPECT_EQ(Shader.each(&UnitInfo::Label), (Strings{"Fill", "pass 2"}));
  EXPECT_EQ(Shader.unit().info().Engine, Dialect::Unity);
  EXPECT_EQ(Shader.unit().info().ShaderStage, Stage::Vertex);
  EXPECT_EQ(Shader.text(Shader.named("-")), "a - b");
  EXPECT_FALSE(Shader.has("forwardOnly"));
}

TEST(EngineShaders, EvergineEffectsHavePassesMetatagsAndLibraries) {
  const ShaderFile Effect(
      "Fog/Sources/Shader.fx",
      "[Include_Library Lib 1234]\n[Begin_ResourceLayout]\n[Directives:Fog OFF ON]\n"
      "cbuffer C { float r : packoffset(c0); [ReverseDepth]\n};\n[End_ResourceLayout]\n"
      "[Begin_Pass:A]\n[Entrypoints PS=Shade]\nvoid Shade() { help(); }\n[End_Pass]\n"
      "[Begin_Pass:B]\nvoid other() {}\n[End_Pass]\n",
      {{"Lib.wefx", "!Effect\nId: 1234\n"},
       {"Lib/Sources/Shader.fx", "[Begin_Library]\nvoid help() { inner; }\n[End_Library]\n"}});
  EXPECT_EQ(Effect.each(&UnitInfo::Label), (Strings{"A", "B"}));
  EXPECT_EQ(Effect.named("r").tag("engine").detail(), "ReverseDepth");
  EXPECT_EQ(Effect.named("inner").path(), "Lib/Sources/Shader.fx");
  EXPECT_TRUE(Effect.unit().named("other").empty());
  EXPECT_EQ(Effect.unit().info().ShaderStage, Stage::Fragment);
}

TEST(EngineShaders, GodotHintsAreTags) {
  EXPECT_EQ(ShaderFile("a.gdshader",
                       "shader_type spatial; uniform sampler2D t : hint_depth_texture, repeat_disable;")
                .graph(),
            "(Var shader_type (Tag spatial)) "
            "(Var t :sampler2D (Tag uniform) (Tag hint_depth_texture) (Tag repeat_disable))");
}

TEST(ShaderProperties, DamagedTextGivesRangesInsideTheFile) {
  const std::string Whole =
      "#define A(x) (x < 1.0)\ncbuffer C : register(b0) { float4 n[2]; }\n"
      "struct V { float4 p : SV_Position; } v;\n#if B\nnamespace q { enum E { F = 1 }; }\n"
      "#endif\n[numthreads(1, 1, 1)] void main(out float d : SV_Depth) {\n"
      "for (int i = 0; A(i); ++i) switch (i) { case 1: d = (float)t.Load<V>(i).z; } }\n";
  std::mt19937 Random(7);
  for (int Round = 0; Round < 300; ++Round) {
    std::string Text = Whole;
    Text.erase(Random() % Text.size(), Random() % 12);
    Text.insert(Random() % Text.size(), Whole.substr(Random() % Whole.size(), Random() % 8));
    const ShaderFile Shader("a.hlsl", Text);
    for (const Unit &Each : Shader.Result.Units)
      Each.root().walk([&](Node Part) {
        ASSERT_TRUE(Part.span().Begin <= Part.span().End && Part.span().End <= Text.size()) << Text;
      });
  }
}

} // namespace
} // namespace revz
