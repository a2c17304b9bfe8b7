#include "lib/shader/Stages.h"

#include "lib/source/Words.h"

#include <array>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Path.h>
#include <set>

namespace revz {

static Stage stageOfWord(llvm::StringRef Word) {
  return llvm::StringSwitch<Stage>(Word)
      .Cases("vert", "vertex", "vs", "vsh", "vp", "glslv", "vshader", "vertexshader", Stage::Vertex)
      .Cases("tesc", "tcs", "hs", "hull", Stage::TessControl)
      .Cases("tese", "tes", "ds", "domain", Stage::TessEvaluation)
      .Cases("geom", "geometry", "gs", "gsh", Stage::Geometry)
      .Cases("frag", "fragment", "fs", "fsh", "fp", "glslf", "fshader", "fragmentshader", Stage::Fragment)
      .Cases("ps", "psh", "pixel", Stage::Fragment)
      .Cases("comp", "compute", "cs", "csh", Stage::Compute)
      .Default(Stage::Unknown);
}

Stage stageOfExtension(std::string_view Path) {
  const std::string Name = llvm::sys::path::filename(Path).lower();
  auto [Stem, Extension] = llvm::StringRef(Name).rsplit('.');
  if (isOneOf(Extension, {"glsl", "hlsl"}))
    Extension = Stem.rsplit('.').second;
  return Extension == "mesh" ? Stage::Mesh : stageOfWord(Extension);
}

Stage stageOfName(std::string_view Name) {
  const std::vector<std::string> Words = wordsOf(Name);
  for (const std::string &Word : llvm::reverse(Words))
    if (const Stage Named = stageOfWord(Word); Named != Stage::Unknown)
      return Named;
  return Stage::Unknown;
}

static Stage stageOfBuiltIn(llvm::StringRef Name) {
  return llvm::StringSwitch<Stage>(Name)
      .Cases("gl_Position", "gl_VertexID", "gl_VertexIndex", "attribute", Stage::Vertex)
      .Cases("gl_TessLevelOuter", "gl_out", Stage::TessControl)
      .Case("gl_TessCoord", Stage::TessEvaluation)
      .Case("EmitVertex", Stage::Geometry)
      .Cases("gl_MeshVerticesEXT", "gl_MeshVerticesNV", Stage::Mesh)
      .Cases("gl_FragCoord", "gl_FragColor", "gl_FragData", "gl_FragDepth", "discard", Stage::Fragment)
      .Cases("local_size_x", "local_size_x_id", "gl_GlobalInvocationID", Stage::Compute)
      .Default(Stage::Unknown);
}

static Stage stageOfGlslMain(const ShaderTokens &Shader, const std::vector<Declaration> &Outline) {
  std::set<Stage> Seen;
  for (const ShaderToken &Token : Shader.Tokens)
    Seen.insert(stageOfBuiltIn(Token.Text));
  // Each of these may also use the built-ins of those after it.
  for (const Stage Each : {Stage::Mesh, Stage::Geometry, Stage::TessEvaluation, Stage::TessControl,
                           Stage::Vertex, Stage::Compute, Stage::Fragment})
    if (Seen.contains(Each))
      return Each;
  const bool HasOutput = llvm::any_of(Outline, [](const Declaration &Each) { return Each.tag("out"); });
  return HasOutput ? Stage::Fragment : Stage::Unknown;
}

static Stage stageOfOutput(const Declaration &Output, const std::vector<Declaration> &Outline, bool IsField) {
  if (const DeclarationTag *Semantic = Output.tag("semantic")) {
    const std::string Name = llvm::StringRef(Semantic->Value).lower();
    if (Name.starts_with("sv_target") || Name.starts_with("sv_depth") ||
        (!IsField && Name.starts_with("color")))
      return Stage::Fragment;
    return isOneOf(Name, {"sv_position", "position", "position0"}) ? Stage::Vertex : Stage::Unknown;
  }
  const auto Record = std::ranges::find(Outline, Output.Type, &Declaration::Name);
  if (!IsField && Record != Outline.end() && Record->Kind == Op::Record)
    for (const Declaration &Field : Record->Members)
      if (const Stage Found = stageOfOutput(Field, Outline, true); Found != Stage::Unknown)
        return Found;
  return Stage::Unknown;
}

static Stage stageOfHlslFunction(const Declaration &Function, const std::vector<Declaration> &Outline) {
  if (Function.tag("numthreads"))
    return Function.tag("outputtopology") ? Stage::Mesh : Stage::Compute;
  if (Function.tag("maxvertexcount"))
    return Stage::Geometry;
  if (Function.tag("domain"))
    return Function.tag("patchconstantfunc") ? Stage::TessControl : Stage::TessEvaluation;
  Stage Found = stageOfOutput(Function, Outline, false);
  for (const Declaration &Param : Function.Members)
    if (Found == Stage::Unknown && (Param.Flags & Reference))
      Found = stageOfOutput(Param, Outline, false);
  return Found;
}

/// The names that are used in some function's body, and so are not those of entry points.
static std::set<std::string_view> calledNames(const ShaderTokens &Shader,
                                              const std::vector<Declaration> &Outline) {
  std::set<std::string_view> Called;
  for (const Declaration &Each : Outline)
    for (uint32_t At = Each.Value.Begin; At + 1 < Each.Value.End; ++At)
      if (Shader.Tokens[At + 1].Text == "(")
        Called.insert(Shader.Tokens[At].Text);
  return Called;
}

static Stage stageOfEntry(const Declaration &Function, const ShaderTokens &Shader, const ShaderSource &Source,
                          const std::vector<Declaration> &Outline) {
  if (const auto Listed = Source.EntryPoints.find(Function.Name); Listed != Source.EntryPoints.end())
    return Listed->second;
  const bool IsMain = Function.Name == "main";
  if (IsMain && Source.ShaderStage != Stage::Unknown)
    return Source.ShaderStage;
  const Stage Found = Shader.Lang == Language::Hlsl ? stageOfHlslFunction(Function, Outline)
                      : IsMain                      ? stageOfGlslMain(Shader, Outline)
                                                    : Stage::Unknown;
  if (Found != Stage::Unknown || !IsMain)
    return Found;
  return stageOfName(Source.Label.empty() ? llvm::sys::path::stem(Source.Path).str() : Source.Label);
}

Stage markEntryPoints(const ShaderTokens &Shader, const ShaderSource &Source,
                      std::vector<Declaration> &Outline) {
  static constexpr std::array Names{"",         "vertex", "tess_control", "tess_evaluation",
                                    "geometry", "mesh",   "fragment",     "compute"};
  const std::set<std::string_view> Called = calledNames(Shader, Outline);
  std::set<Stage> Stages;
  for (Declaration &Each : Outline) {
    if (Each.Kind != Op::Function || Each.Value.empty() ||
        (Called.contains(Each.Name) && !Source.EntryPoints.contains(Each.Name)))
      continue;
    if (const Stage Found = stageOfEntry(Each, Shader, Source, Outline); Found != Stage::Unknown) {
      Stages.insert(Found);
      Each.Tags.push_back({"stage", Names[static_cast<size_t>(Found)], {Each.NameAt, Each.NameAt + 1}});
    }
  }
  return Stages.empty() ? Source.ShaderStage : Stages.size() == 1 ? *Stages.begin() : Stage::Unknown;
}

} // namespace revz
