#include "lib/engines/ShaderLab.h"

#include "lib/shader/Stages.h"
#include "lib/source/Paths.h"
#include "lib/source/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace revz {

ShaderLab::ShaderLab(const std::string &Text) {
  RawLexer Lexer(Text);
  std::vector<uint32_t> Scope;
  std::string PassName;
  while (RawToken Token = Lexer.next()) {
    if (isOneOf(Token.Text,
                {"CGPROGRAM", "CGINCLUDE", "HLSLPROGRAM", "HLSLINCLUDE", "GLSLPROGRAM", "GLSLINCLUDE"})) {
      Blocks.push_back({Token.end(), 0, Token.Text, Scope, PassName});
      while (Token && !isOneOf(Token.Text, {"ENDCG", "ENDHLSL", "ENDGLSL"}))
        Token = Lexer.next();
      Blocks.back().End = Token.Offset;
      continue;
    }
    if (Token == "{")
      Scope.push_back(Token.Offset);
    else if (Token == "}" && !Scope.empty())
      Scope.pop_back();
    else if (Token == "Pass")
      PassName.clear();
    else if (!Commands.empty() && Commands.back() == "Name")
      PassName = llvm::StringRef(Token.Text).trim('"');
    Commands.push_back(Token);
  }
}

static void readEntryPoints(ShaderSource &Source) {
  RawLexer Lexer(Source.Text);
  while (const RawToken Token = Lexer.next()) {
    if (Token != "pragma")
      continue;
    const std::string_view Kind = Lexer.next().Text;
    const Stage Named = Kind == "kernel"    ? Stage::Compute
                        : Kind == "surface" ? Stage::Fragment
                        : isOneOf(Kind, {"vertex", "fragment", "geometry", "hull", "domain"})
                            ? stageOfName(Kind)
                            : Stage::Unknown;
    if (Named != Stage::Unknown)
      Source.EntryPoints.emplace(Lexer.next().Text, Named);
  }
}

/// Whether Unity puts the text of Shared in front of Program.
static bool appliesTo(const ShaderLab::Block &Shared, const ShaderLab::Block &Program) {
  return Shared.Keyword.ends_with("INCLUDE") && Shared.Keyword[0] == Program.Keyword[0] &&
         std::ranges::mismatch(Shared.Scope, Program.Scope).in1 == Shared.Scope.end();
}

static ShaderSource programOf(const ShaderSource &Whole, const ShaderLab &Lab,
                              const ShaderLab::Block &Program) {
  ShaderSource Source = Whole;
  Source.Text.clear();
  Source.Lang = Program.Keyword.starts_with("GLSL") ? Language::Glsl : Language::Hlsl;
  const auto Append = [&](const ShaderLab::Block &Part) {
    Source.append(Whole.Text.substr(Part.Begin, Part.End - Part.Begin) +
                      (Part.End < Whole.Text.size() ? "\n" : ""),
                  Part.Begin);
  };
  for (const ShaderLab::Block &Shared : Lab.Blocks)
    if (&Shared != &Program && appliesTo(Shared, Program))
      Append(Shared);
  Append(Program);
  if (Program.Keyword.starts_with("CG"))
    Source.ImplicitIncludes = {"HLSLSupport.cginc", "UnityShaderVariables.cginc"};
  if (Source.Text.find("#pragma surface") != std::string::npos)
    llvm::append_values(Source.ImplicitIncludes, "UnityCG.cginc", "Lighting.cginc");
  readEntryPoints(Source);
  return Source;
}

std::vector<ShaderSource> unityShadersOf(ShaderSource Whole) {
  // Code is read as it runs on the platforms where depth is reversed.
  Whole.FixedMacros = {"UNITY_REVERSED_Z=1", "!SHADER_API_GLES", "!SHADER_API_GLES3", "!SHADER_API_GLCORE",
                       "!SHADER_API_OPENGL", "!SHADER_API_D3D9", "SHADER_API_D3D11=1"};
  const std::string Extension = extensionOf(Whole.Path);
  if (Extension != "shader") {
    if (Extension == "cginc")
      Whole.ImplicitIncludes = {"HLSLSupport.cginc", "UnityShaderVariables.cginc"};
    readEntryPoints(Whole);
    return {std::move(Whole)};
  }
  const ShaderLab Lab(Whole.Text);
  std::vector<ShaderSource> Programs;
  for (const ShaderLab::Block &Block : Lab.Blocks) {
    const auto UsesIt = [&](const ShaderLab::Block &Other) {
      return Other.Keyword.ends_with("PROGRAM") && appliesTo(Block, Other);
    };
    if (llvm::any_of(Lab.Blocks, UsesIt))
      continue;
    Programs.push_back(programOf(Whole, Lab, Block));
    Programs.back().Label =
        Block.PassName.empty() ? "pass " + std::to_string(Programs.size()) : Block.PassName;
  }
  return Programs;
}

} // namespace revz
