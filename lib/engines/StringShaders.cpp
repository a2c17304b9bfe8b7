#include "lib/engines/StringShaders.h"

#include "lib/engines/StringLiterals.h"
#include "lib/shader/DepthHints.h"
#include "lib/shader/Recognition.h"
#include "lib/shader/Stages.h"
#include "lib/source/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace revz {

static bool mayHoldShader(llvm::StringRef Text) {
  static constexpr std::array Marks{"gl_Position", "gl_Frag", "#version", "void main", "SV_",      "uniform ",
                                    "R\"",         "{\\n",    "}\\n",     "cbuffer ",  "sampler2D"};
  return llvm::any_of(Marks, [&](llvm::StringRef Mark) { return Text.contains(Mark); });
}

/// A function on scalars alone could be in any language, but C is seldom kept in a string.
static bool isShaderText(const std::string &Text) {
  const llvm::StringRef Code = Text;
  return Code.contains('{') &&
         (looksLikeShader(Text) || (Code.contains("float ") && Code.contains("return ") &&
                                    Code.contains('}') && codeHintsAtDepth(Text)));
}

static bool touchesDepth(llvm::StringRef Piece) {
  return mentions(Piece, {"gl_fragdepth", "gl_fragcoord.z", "gl_position.z", ".xyww", "sv_depth"});
}

/// Turns printf's `%s` and `%.3f` into placeholders. After an operand and a space, `%` is the operator.
static void renameFormatFields(std::string &Text) {
  for (size_t At = Text.find('%'); At != std::string::npos; At = Text.find('%', At + 1)) {
    const size_t Letter = Text.find_first_not_of("0123456789.", At + 1);
    const char Before = llvm::StringRef(Text).take_front(At).rtrim(' ').take_back().str()[0];
    if (Letter != std::string::npos && llvm::StringRef("sdiufg").contains(Text[Letter]) &&
        !llvm::isAlnum(Text[Letter + 1]) && !llvm::isAlnum(Before) && Before != ')' && Before != ']')
      Text.replace(At, Letter - At, Letter - At, '$');
  }
}

Parsed parseStringShaders(const SourceFile &Host, Sources &Files) {
  Parsed Result;
  if (!mayHoldShader(Host.text()))
    return Result;
  for (ShaderSource &Source : joinedStringsOf(Host)) {
    const llvm::StringRef Text = Source.Text;
    if (!Text.contains(';'))
      continue;
    if (!isShaderText(Source.Text)) {
      if (touchesDepth(Text))
        Result.Gaps.push_back({{Host.path(), Source.Runs[0].FileBegin, Source.Runs[0].FileBegin},
                               "this is a piece of a shader that is put together at run time"});
      continue;
    }
    Source.ShaderStage = stageOfExtension(Host.path());
    renameFormatFields(Source.Text);
    Source.Lang = shaderLanguageOf("", Source.Text);
    // The C++ compiler's defines mean nothing inside a string.
    lowerShader(Source, {}, Files, Result);
  }
  return Result;
}

} // namespace revz
