#include "lib/shader/spirv/Compiler.h"

#include "lib/source/Words.h"

#include <algorithm>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/CrashRecoveryContext.h>

namespace revz {

/// glslang builds its tables of built-ins once per version, which takes far longer than any shader does.
/// So all GLSL is compiled as one version: the last before those tables double in size.
static constexpr int GlslVersion = 440;

/// In HLSL, entry points are compiled as plain functions, so that their parameters stay as written.
static constexpr const char *HlslEntry = "revzEntry";

static EShLanguage stageOf(const ShaderTokens &Shader) {
  const bool IsGlsl = Shader.Lang == Language::Glsl;
  switch (Shader.ShaderStage) {
  case Stage::Vertex:
    return IsGlsl ? EShLangVertex : EShLangFragment;
  case Stage::TessControl:
    return IsGlsl ? EShLangTessControl : EShLangFragment;
  case Stage::TessEvaluation:
    return IsGlsl ? EShLangTessEvaluation : EShLangFragment;
  case Stage::Geometry:
    return IsGlsl ? EShLangGeometry : EShLangFragment;
  case Stage::Compute:
    return EShLangCompute;
  default:
    return EShLangFragment;
  }
}

/// What GlslVersion has in place of a word of older GLSL.
static std::string_view modernized(const ShaderTokens &Shader, size_t At) {
  const std::string &Word = Shader.Tokens[At].Text;
  const bool IsCalled = At + 1 < Shader.Tokens.size() && Shader.Tokens[At + 1].Text == "(";
  if (IsCalled && isOneOf(Word, {"texture1D", "texture2D", "texture3D", "textureCube", "texture2DRect"}))
    return "texture";
  return llvm::StringSwitch<std::string_view>(Word)
      .Case("attribute", "in")
      .Case("varying", Shader.ShaderStage == Stage::Vertex ? "out" : "in")
      .Cases("texture2DLod", "textureCubeLod", "textureLod")
      .Case("texture2DProj", "textureProj")
      .Case("gl_FragColor", "revzFragData[0]")
      .Case("gl_FragData", "revzFragData")
      .Default(Word);
}

static std::string preambleOf(const ShaderTokens &Shader) {
  if (Shader.Lang == Language::Hlsl)
    return "";
  std::string Text = "#version " + std::to_string(GlslVersion) + '\n';
  for (const llvm::StringRef Line : llvm::split(Shader.Directives, '\n'))
    if (Line.contains("extension"))
      Text += Line.str() + '\n';
  if (stageOf(Shader) == EShLangFragment)
    Text += "out vec4 revzFragData[8];\n";
  return Text;
}

static std::string entryFor(const ShaderTokens &Shader, std::span<const Declaration> Outline) {
  if (Shader.Lang == Language::Hlsl)
    return std::string("void ") + HlslEntry + "() {}\n";
  const bool HasMain =
      std::ranges::any_of(Outline, [](const Declaration &Each) { return Each.Name == "main"; });
  return HasMain ? "" : "void main() {}\n";
}

static void configure(glslang::TShader &Unit, bool IsHlsl) {
  Unit.setEnvInput(IsHlsl ? glslang::EShSourceHlsl : glslang::EShSourceGlsl, Unit.getStage(),
                   glslang::EShClientVulkan, 100);
  Unit.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
  Unit.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
  Unit.setAutoMapBindings(true);
  Unit.setAutoMapLocations(true);
  if (IsHlsl)
    Unit.setEntryPoint(HlslEntry);
  else
    Unit.setEnvInputVulkanRulesRelaxed(); // Admits OpenGL's loose uniforms and built-ins.
}

static Compiled compile(const ShaderTokens &Shader, std::span<const Declaration> Outline) {
  const bool IsHlsl = Shader.Lang == Language::Hlsl;
  std::string Source = preambleOf(Shader);
  Compiled Result{.FirstLine = static_cast<uint32_t>(std::ranges::count(Source, '\n') + 1)};
  for (size_t At = 0; At < Shader.Tokens.size(); ++At)
    Source.append(IsHlsl ? Shader.Tokens[At].Text : modernized(Shader, At)).push_back('\n');
  Source += entryFor(Shader, Outline);

  glslang::TShader Unit(stageOf(Shader));
  const char *Text = Source.c_str();
  Unit.setStrings(&Text, 1);
  configure(Unit, IsHlsl);
  const auto Options = static_cast<EShMessages>(
      EShMsgSpvRules | EShMsgVulkanRules | EShMsgRelaxedErrors | EShMsgSuppressWarnings | EShMsgKeepUncalled |
      (IsHlsl ? EShMsgReadHlsl | EShMsgHlslOffsets | EShMsgHlslLegalization : 0));
  glslang::TProgram Linked;
  Linked.addShader(&Unit);
  if (!Unit.parse(GetDefaultResources(), GlslVersion, false, Options) || !Linked.link(Options)) {
    Result.Errors = std::string(Unit.getInfoLog()) + Linked.getInfoLog();
    return Result;
  }
  glslang::SpvOptions Output;
  Output.generateDebugInfo = true;
  Output.disableOptimizer = true;
  spv::SpvBuildLogger Ignored;
  glslang::GlslangToSpv(*Linked.getIntermediate(Unit.getStage()), Result.Words, &Ignored, &Output);
  return Result;
}

Compiled compileToSpirv(const ShaderTokens &Shader, std::span<const Declaration> Outline) {
  [[maybe_unused]] static const bool Started = glslang::InitializeProcess();
  // glslang crashes on some valid shaders, which the other route can still read.
  llvm::CrashRecoveryContext::Enable();
  Compiled Result{.Errors = "glslang crashed"};
  llvm::CrashRecoveryContext().RunSafely([&] { Result = compile(Shader, Outline); });
  return Result;
}

} // namespace revz
