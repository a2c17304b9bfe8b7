#include "lib/shader/ShaderParser.h"

#include "lib/engines/EngineShaders.h"
#include "lib/engines/StringShaders.h"
#include "lib/shader/ClangRoute.h"
#include "lib/shader/DepthHints.h"
#include "lib/shader/Marks.h"
#include "lib/shader/Pruning.h"
#include "lib/shader/Recognition.h"
#include "lib/shader/Stages.h"
#include "lib/shader/Variants.h"
#include "lib/shader/spirv/Route.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/xxhash.h>

namespace revz {

std::string forcedShaderRoute() { return llvm::sys::Process::GetEnv("REVZ_SHADER_ROUTE").value_or(""); }

static Unit lowerVariant(ShaderTokens &Shader, const ShaderSource &Source, std::vector<Gap> &Gaps) {
  std::vector<Declaration> Outline = outlineOf(Shader);
  Shader.ShaderStage = markEntryPoints(Shader, Source, Outline);
  const std::string Forced = forcedShaderRoute();
  if (Forced != "clang") {
    SpirvResult First = lowerThroughSpirv(Shader, Outline);
    if (First.Lowered)
      return std::move(*First.Lowered);
    Shader.Compiles = First.Compiles;
    if (Forced == "spirv")
      Gaps.push_back({{Source.Path}, "not through SPIR-V: " + First.WhyNot});
  }
  return lowerThroughClang(Shader, Outline, Gaps);
}

/// Equal for two variants that differ only in code that was dropped.
static uint64_t fingerprintOf(const ShaderTokens &Shader) {
  std::string Bytes;
  for (const ShaderToken &Token : Shader.Tokens)
    Bytes.append(Token.Text).append(reinterpret_cast<const char *>(&Token.Spelled), sizeof Token.Spelled);
  return llvm::xxh3_64bits(Bytes);
}

static void dropRepeated(std::vector<Gap> &Gaps) {
  std::set<Span> Seen;
  std::erase_if(Gaps, [&](const Gap &Each) { return !Seen.insert(Each.Where).second; });
}

void lowerShader(const ShaderSource &Source, const std::vector<std::string> &Defines, Sources &Files,
                 Parsed &Result) {
  ShaderFiles Included(Source, Files);
  Variants Sets(Included, Defines);
  std::set<uint64_t> Lowered;
  while (std::optional<Preprocessed> Variant = Sets.next()) {
    ShaderTokens &Shader = Variant->Shader;
    if (!Variant->ExceededLimit.empty()) {
      Result.Gaps.push_back({Shader.toSpan(Included.locate(0, 0, 0)), Variant->ExceededLimit});
      return;
    }
    for (const auto &[Where, Message] : Variant->Faults)
      if (Where.File == 0 && codeHintsAtDepth(Source.Text))
        Result.Gaps.push_back({Shader.toSpan(Where), Message});
    Shader.Lang = Source.Lang;
    Shader.Engine = Source.Engine;
    Shader.Label = Source.Label;
    dropUnreached(Shader, Source);
    if (!Lowered.insert(fingerprintOf(Shader)).second)
      continue;
    dropUnusedMarks(Shader);
    Result.Units.push_back(lowerVariant(Shader, Source, Result.Gaps));
  }
  Sets.reportUnreached(Result.Gaps);
  dropRepeated(Result.Gaps);
}

Parsed parseShader(const SourceFile &File, const std::vector<std::string> &Defines, Sources &Files) {
  Parsed Result;
  if (const std::string_view Unread = unreadLanguageOf(File.path()); !Unread.empty()) {
    if (codeHintsAtDepth(File.text()) || File.text().find("position") != std::string::npos)
      Result.Gaps.push_back({{File.path()}, "revz does not read " + std::string(Unread)});
    return Result;
  }
  if (isWrappedInStrings(File.text()))
    return parseStringShaders(File, Files);
  const ShaderSource Whole{.Path = File.path(),
                           .Text = File.text(),
                           .Lang = shaderLanguageOf(File.path(), File.text()),
                           .ShaderStage = stageOfExtension(File.path())};
  for (const ShaderSource &Source : engineShadersOf(Whole, Files))
    lowerShader(Source, Defines, Files, Result);
  return Result;
}

} // namespace revz
