#include "rules/binaries/Rebuild.h"

#include "lib/shader/RawLexer.h"
#include "lib/shader/Recognition.h"
#include "lib/shader/Stages.h"
#include "lib/source/Paths.h"
#include "lib/source/Words.h"

#include <llvm/ADT/StringExtras.h>

namespace revz {

bool isBinaryName(std::string_view Path) {
  return isOneOf(extensionOf(Path), {"spv", "spirv", "cso", "dxil", "dxbc", "fxo", "fxc"});
}

bool isHeaderName(std::string_view Path) {
  return isOneOf(extensionOf(Path), {"h", "hpp", "inc", "inl", "c", "cpp", "u32"});
}

/// The name and the bytes of a header's first list of bytes or words.
static std::pair<std::string, std::string> arrayIn(const std::string &Text) {
  constexpr size_t LeastElements = 5;
  std::string Name, Bytes;
  size_t Elements = 0;
  bool IsWords = false;
  RawLexer Lexer(Text);
  for (RawToken Before, Token = Lexer.next(); Token; Before = std::exchange(Token, Lexer.next())) {
    if (uint32_t Value = 0; !llvm::StringRef(Token.Text).rtrim("uU").getAsInteger(0, Value)) {
      IsWords = Elements++ == 0 ? Value > 0xFF : IsWords;
      Bytes.append(reinterpret_cast<const char *>(&Value), IsWords ? sizeof Value : 1);
    } else if (Token != ",") {
      if (Elements >= LeastElements && (Bytes.starts_with("DXBC") || originOfSpirv(Bytes)))
        break;
      Elements = 0;
      Bytes.clear();
      Name = Token == "[" ? Before.Text : Name;
    }
  }
  return {Name, Bytes};
}

std::optional<CompiledShader> readCompiledShader(const SourceFile &File) {
  CompiledShader Binary{.Path = File.path()};
  std::string Bytes = File.text();
  if (isHeaderName(File.path()))
    std::tie(Binary.ArrayName, Bytes) = arrayIn(File.text());
  const std::optional<SpirvOrigin> Origin = originOfSpirv(Bytes);
  // A binary may be a pointer of Git LFS, which leaves only its name to go by.
  if (!Origin && !Bytes.starts_with("DXBC") && !isBinaryName(File.path()))
    return std::nullopt;
  Binary.IsSpirv = Origin || isOneOf(extensionOf(File.path()), {"spv", "spirv"});
  Binary.IsDxil = extensionOf(File.path()) == "dxil" || Bytes.find("DXIL") != std::string::npos;
  Binary.Origin = Origin.value_or(SpirvOrigin());
  if (Binary.Origin.ShaderStage == Stage::Unknown)
    Binary.Origin.ShaderStage = stageOfName(fileNameOf(File.path()));
  return Binary;
}

static std::string shellWord(const std::string &Text) {
  const auto IsPlain = [](char Each) {
    return llvm::isAlnum(Each) || llvm::StringRef("_./+-").contains(Each);
  };
  if (llvm::all_of(Text, IsPlain))
    return Text;
  return "'" + llvm::join(llvm::split(Text, '\''), "'\\''") + "'";
}

static std::string shellPath(const std::string &Path) {
  return shellWord(Path.starts_with('-') ? "./" + Path : Path);
}

static std::string glslCommand(const CompiledShader &Binary, const std::string &Source, Stage Kind) {
  static constexpr std::array Stages{"STAGE", "vert", "tesc", "tese", "geom", "mesh", "frag", "comp"};
  const bool IsGlslc = Binary.Origin.IsFromShaderc && Binary.ArrayName.empty();
  std::string Command = IsGlslc ? "glslc" : "glslangValidator -V";
  if (const uint32_t Minor = Binary.Origin.MinorVersion)
    Command += (IsGlslc ? " --target-spv=spv1." : " --target-env spirv1.") + std::to_string(Minor);
  if (isOneOf(extensionOf(Source), {"glsl", "vs", "fs", "gs", "cs", "vsh", "fsh"}))
    Command.append(IsGlslc ? " -fshader-stage=" : " -S ").append(Stages[static_cast<size_t>(Kind)]);
  if (!Binary.ArrayName.empty())
    Command += " --vn " + shellWord(Binary.ArrayName);
  else if (isHeaderName(Binary.Path))
    Command += IsGlslc ? " -mfmt=c" : " -x";
  return Command + ' ' + shellPath(Source) + " -o " + shellPath(Binary.Path);
}

/// Slang's binaries say `main` whatever the source has, and Direct3D's say nothing.
static std::string entryPointOf(const CompiledShader &Binary, const SourceFile &Source, Stage Kind) {
  std::string Known = Binary.Origin.EntryPoint.empty() ? "main" : Binary.Origin.EntryPoint;
  std::vector<std::string_view> OfThisStage;
  const std::vector<RawToken> Tokens = rawTokensOf(Source.text());
  for (size_t At = 1; At + 1 < Tokens.size(); ++At) {
    if (!Tokens[At - 1].isIdentifier() || Tokens[At + 1] != "(")
      continue;
    if (Tokens[At] == Known)
      return Known;
    if (Kind != Stage::Unknown && stageOfName(Tokens[At].Text) == Kind)
      OfThisStage.push_back(Tokens[At].Text);
  }
  return std::string(OfThisStage.size() == 1 ? OfThisStage[0] : "ENTRY");
}

static std::string hlslCommand(const CompiledShader &Binary, const SourceFile &Source, Stage Kind) {
  static constexpr std::array Profiles{"STAGE", "vs", "hs", "ds", "gs", "ms", "ps", "cs"};
  const std::string Entry = shellWord(entryPointOf(Binary, Source, Kind));
  if (extensionOf(Source.path()) == "slang")
    return "slangc " + shellPath(Source.path()) + " -entry " + Entry + " -o " + shellPath(Binary.Path);
  const bool IsDxc = Binary.IsSpirv || Binary.IsDxil;
  return std::string(IsDxc ? "dxc" : "fxc") + (Binary.IsSpirv ? " -spirv" : "") + " -T " +
         Profiles[static_cast<size_t>(Kind)] + (IsDxc ? "_6_0" : "_5_0") + " -E " + Entry +
         (Binary.ArrayName.empty() ? "" : " -Vn " + shellWord(Binary.ArrayName)) +
         (isHeaderName(Binary.Path) ? " -Fh " : " -Fo ") + shellPath(Binary.Path) + ' ' +
         shellPath(Source.path());
}

std::string rebuildCommand(const CompiledShader &Binary, const SourceFile &Source) {
  const Stage Kind = Binary.Origin.ShaderStage != Stage::Unknown ? Binary.Origin.ShaderStage
                                                                 : stageOfName(fileNameOf(Source.path()));
  return shaderLanguageOf(Source.path(), Source.text()) == Language::Glsl
             ? glslCommand(Binary, Source.path(), Kind)
             : hlslCommand(Binary, Source, Kind);
}

} // namespace revz
