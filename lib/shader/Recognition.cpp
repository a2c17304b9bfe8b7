#include "lib/shader/Recognition.h"

#include "lib/shader/RawLexer.h"
#include "lib/shader/ShaderParser.h"
#include "lib/shader/ShaderView.h"
#include "lib/source/Paths.h"
#include "lib/source/Words.h"

#include <utility>

namespace revz {
namespace {

bool isHlslExtension(std::string_view Extension) {
  return isOneOf(Extension, {"hlsl", "hlsli", "hlslh", "hlslinc", "fx", "fxh", "cg", "cginc", "compute",
                             "usf", "ush", "slang", "slangh", "azsl", "azsli"});
}

bool isGlslExtension(std::string_view Extension) {
  return isOneOf(Extension, {"glsl", "glsli", "glslh", "glslinc", "glslv", "glslf", "glslfx", "essl",
                             "gdshader", "gdshaderinc"});
}

bool isStageExtension(std::string_view Extension) {
  return isOneOf(Extension, {"vert", "frag", "geom", "tesc", "tese", "vsh", "fsh", "psh", "gsh", "vshader",
                             "fshader", "rgen", "rchit", "rahit", "rmiss", "rint", "rcall"});
}

/// Also F#, JavaScript, PostScript, meshes and C.
bool isSharedExtension(std::string_view Extension) {
  return isOneOf(Extension, {"vs",       "fs",     "gs",     "ps",  "hs",   "ds",   "cs",   "tcs",
                             "tes",      "vp",     "fp",     "csh", "comp", "mesh", "task", "vertex",
                             "fragment", "shader", "effect", "sc",  "h",    "inc",  "inl"});
}

/// Projects invent extensions, and some keep shaders in text files. The content decides.
bool isShaderByContent(std::string_view Path) {
  const std::string Extension = extensionOf(Path);
  if (isStageExtension(Extension) || isHlslExtension(Extension) || isGlslExtension(Extension))
    return false;
  const bool IsPlainText = isOneOf(Extension, {"", "txt", "src"});
  return isSharedExtension(Extension) ||
         isOneOf(Extension, {"vtx", "frg", "vsf", "psf", "shd", "shdr", "geo", "vsl", "fsl", "tc", "te"}) ||
         mentions(Extension, {"shader", "vert", "frag", "pixel", "geom", "tess", "glsl", "hlsl", "prog"}) ||
         (IsPlainText && mentions(Path, {"shader", "glsl", "hlsl"}));
}

struct Evidence {
  size_t Glsl = 0;
  size_t Hlsl = 0;
  bool HasShaderSyntax = false;
  bool HasFunction = false;
  bool HasHostSyntax = false;

  void add(const RawToken &Before, const RawToken &Token, const RawToken &After) {
    HasFunction |= (Before == ")" && Token == "{") || Token == "return";
    HasHostSyntax |= isHostSyntax(Before, Token, After);
    if (!Token.isIdentifier())
      return;
    const std::string_view Word = Token.Text;
    const bool IsGlsl = Word.starts_with("gl_Frag") || Word == "gl_Position" ||
                        (Word == "layout" && After == "(" && Token.StartsLine) ||
                        (Before == "#" && Word == "version");
    const bool IsHlsl =
        (Before == ":" && (Word.starts_with("SV_") || (Word == "register" && After == "("))) ||
        (Word == "cbuffer" && After.isIdentifier()) || (Before == "[" && Word == "numthreads");
    const bool IsType = isNumericType(Word) && Word.back() >= '2' && Word.back() <= '4';
    const bool IsGlslType = IsType && mentions(Word, {"vec", "mat"});
    Glsl += 4 * IsGlsl + IsGlslType;
    Hlsl += 4 * IsHlsl + (IsType && !IsGlslType);
    HasShaderSyntax |= IsGlsl || IsHlsl ||
                       (After.isIdentifier() && isOneOf(Before.Text, {"uniform", "inout"})) ||
                       (IsType && isOneOf(Before.Text, {"in", "out", "varying", "attribute"}));
  }

  static bool isHostSyntax(const RawToken &Before, const RawToken &Token, const RawToken &After) {
    if (Token == "*" || Token == "&")
      return isNumericType(Before.Text) || Before == "void" || After == ")" || After == ",";
    if (isOneOf(Token.Text, {"public", "private", "protected"}))
      return After == ":" || After == "class" || After == "static" || After == "partial";
    return isOneOf(Token.Text, {"->", "__cplusplus", "std", "nullptr", "NULL", "char", "virtual", "constexpr",
                                "size_t", "glm", "System", "__device__", "__kernel", "union", "explicit",
                                "friend", "noexcept", "cmath"});
  }
};

Evidence evidenceIn(const std::string &Text, bool StopAtHostSyntax) {
  Evidence Found;
  RawLexer Lexer(Text);
  for (RawToken Before, Token = Lexer.next(); Token && !(StopAtHostSyntax && Found.HasHostSyntax);) {
    const RawToken After = Lexer.next();
    Found.add(Before, Token, After);
    Before = std::exchange(Token, After);
  }
  return Found;
}

} // namespace

std::string_view unreadLanguageOf(std::string_view Path) {
  const std::string Extension = extensionOf(Path);
  return Extension == "metal" ? "the Metal shading language" : Extension == "wgsl" ? "WGSL" : "";
}

Language shaderLanguageOf(std::string_view Path, const std::string &Text) {
  const std::string Extension = extensionOf(Path);
  const Evidence Found = evidenceIn(Text, false);
  const bool IsHlsl = isHlslExtension(Extension)   ? Found.Hlsl > 0 || Found.Glsl == 0
                      : isGlslExtension(Extension) ? false
                                                   : Found.Hlsl > Found.Glsl;
  return IsHlsl ? Language::Hlsl : Language::Glsl;
}

bool isWrappedInStrings(const std::string &Text) {
  RawLexer Lexer(Text);
  RawToken Token = Lexer.next();
  while (isOneOf(Token.Text, {"static", "inline", "const", "constexpr"}))
    Token = Lexer.next();
  return Token.Kind == RawToken::Class::String || isOneOf(Token.Text, {"char", "std", "auto"});
}

bool looksLikeShader(const std::string &Text) {
  const Evidence Found = evidenceIn(Text, true);
  return !Found.HasHostSyntax && Found.HasFunction && (Found.HasShaderSyntax || Found.Glsl + Found.Hlsl > 0);
}

bool mayBeShader(std::string_view Path) {
  const std::string Extension = extensionOf(Path);
  return isShaderByContent(Path) || isStageExtension(Extension) || isHlslExtension(Extension) ||
         isGlslExtension(Extension) || !unreadLanguageOf(Path).empty();
}

bool isShader(std::string_view Path, std::string_view Text) {
  const std::string Extension = extensionOf(Path);
  if (!mayBeShader(Path) ||
      (isShaderByContent(Path) && Text.substr(0, 1024).find('\0') != std::string_view::npos))
    return false;
  if (!isShaderByContent(Path) || Extension == "shader")
    return true;
  const bool HasMain = !isOneOf(Extension, {"h", "inc", "inl", "cs", "txt", ""}) &&
                       Text.find("void main") != std::string_view::npos;
  const std::string Whole(Text);
  return HasMain || looksLikeShader(Whole) || (Extension == "inc" && isWrappedInStrings(Whole));
}

} // namespace revz
