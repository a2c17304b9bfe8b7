#include "lib/links/ShaderTraits.h"

#include "lib/source/Words.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

bool exposesDepth(const Unit &Shader) {
  return Shader.info().ShaderStage != Stage::Vertex && llvm::any_of(Shader.named("z"), [&](Node Z) {
           const bool IsDividedByW = Z.parent().is(Op::Binary, "/") && Z.parent()[1].is(Op::Member, "w");
           return IsDividedByW || Z[0].is(Op::Name, "gl_FragCoord") ||
                  (Shader.info().Lang == Language::Hlsl && hasWord(Z[0].text(), {"pos", "position"}));
         });
}

bool writesColour(const Unit &Shader) {
  if (Shader.info().ShaderStage != Stage::Fragment)
    return false;
  const auto IsTarget = [](Node Tag) { return mentions(Tag.detail(), {"sv_target", "color"}); };
  return !Shader.named("gl_FragColor").empty() || !Shader.named("gl_FragData").empty() ||
         llvm::any_of(Shader.named("semantic"), IsTarget) ||
         llvm::any_of(Shader.root().children(Op::Var), [](Node Global) { return !!Global.tag("out"); });
}

bool feeds(const Unit &Earlier, const Unit &Later) {
  bool TakesInput = false;
  for (const Node Input : Later.root().children(Op::Var)) {
    if (!Input.tag("in"))
      continue;
    TakesInput = true;
    if (std::ranges::none_of(Earlier.named(Input.text()), [](Node Output) { return !!Output.tag("out"); }))
      return false;
  }
  return TakesInput;
}

static std::vector<std::string_view> namesTagged(const Unit &Shader, std::string_view Key) {
  std::vector<std::string_view> Names;
  for (const Node Tag : Shader.named(Key))
    Names.push_back(Tag.parent().text());
  return Names;
}

bool haveSameTraits(const Unit &First, const Unit &Second) {
  const auto TraitsOf = [](const Unit &Shader) {
    return std::tuple(exposesDepth(Shader), writesColour(Shader), namesTagged(Shader, "in"),
                      namesTagged(Shader, "out"));
  };
  return TraitsOf(First) == TraitsOf(Second);
}

} // namespace revz
