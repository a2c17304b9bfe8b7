#include "lib/engines/EvergineEffect.h"

#include "lib/shader/RawLexer.h"
#include "lib/shader/Stages.h"
#include "lib/source/Paths.h"

#include <llvm/ADT/StringExtras.h>

namespace revz {

using llvm::StringRef;

std::vector<EffectTag> effectTagsOf(const std::string &Text) {
  const std::vector<RawToken> Tokens = rawTokensOf(Text);
  std::vector<EffectTag> Tags;
  for (size_t At = 0; At + 2 < Tokens.size(); ++At) {
    const RawToken &Name = Tokens[At + 1], &Next = Tokens[At + 2];
    const bool FollowsTag = At > 0 && !Tags.empty() && Tags.back().End == Tokens[At - 1].end();
    // `[unroll]` and `[numthreads(8, 8, 1)]` are HLSL's own.
    const bool IsAttribute = Next == "(" || (Next == "]" && llvm::isLower(Name.Text[0]));
    if (Tokens[At] != "[" || !(Tokens[At].StartsLine || FollowsTag) || !Name.isIdentifier() || IsAttribute)
      continue;
    if (const size_t End = Text.find_first_of("]\n", Name.end());
        End != std::string::npos && Text[End] == ']')
      Tags.push_back({Name.Text, StringRef(Text).slice(Name.end(), End).trim(": \t"), Tokens[At].Offset,
                      static_cast<uint32_t>(End + 1)});
  }
  return Tags;
}

/// `[Include_Library Name id]` means the effect whose metadata has that id.
static std::optional<std::string> resolveLibrary(StringRef Spelling, Sources &Files) {
  const StringRef Id = llvm::getToken(llvm::getToken(Spelling).second).first;
  for (const std::string &Path : Files.paths())
    if (!Id.empty() && extensionOf(Path) == "wefx" &&
        StringRef(Files.read(Path)->text()).contains_insensitive("\nId: " + Id.str()))
      return StringRef(Path).rsplit('.').first.str() + "/Sources/Shader.fx";
  return std::nullopt;
}

/// `VS=Vertex PS=Pixel`
static void readEntryPoints(StringRef List, ShaderSource &Pass) {
  const std::string Text = List.str();
  const std::vector<RawToken> Tokens = rawTokensOf(Text);
  for (size_t At = 0; At + 2 < Tokens.size(); At += 3)
    Pass.EntryPoints.emplace(Tokens[At + 2].Text, stageOfName(Tokens[At].Text));
}

std::vector<ShaderSource> evergineShadersOf(ShaderSource Whole, Sources &Files) {
  const std::string Original = Whole.Text;
  const std::vector<EffectTag> Tags = effectTagsOf(Original);
  Whole.Lang = Language::Hlsl;
  Whole.ResolveInclude = [&Files](std::string_view Spelling, const std::string &From) {
    std::optional<std::string> Library = resolveLibrary(Spelling, Files);
    return Library ? Library : Files.resolveInclude(Spelling, From);
  };
  for (const EffectTag &Tag : Tags)
    if (Tag.Name != "Include_Library")
      blank(Whole.Text, Tag.Begin, Tag.End);

  std::vector<ShaderSource> Passes;
  std::vector<std::pair<uint32_t, uint32_t>> Bodies;
  for (const EffectTag &Tag : Tags) {
    if (Tag.Name == "Begin_Pass") {
      Passes.push_back(Whole);
      Passes.back().Label = Tag.Value;
      Bodies.emplace_back(Tag.Begin, Original.size());
    } else if (!Passes.empty() && Tag.Name == "End_Pass") {
      Bodies.back().second = Tag.End;
    } else if (!Passes.empty() && StringRef(Tag.Name).equals_insensitive("entrypoints")) {
      readEntryPoints(Tag.Value, Passes.back());
    }
  }
  for (size_t Pass = 0; Pass < Passes.size(); ++Pass)
    for (size_t Other = 0; Other < Passes.size(); ++Other)
      if (Other != Pass)
        blank(Passes[Pass].Text, Bodies[Other].first, Bodies[Other].second);
  return Passes.empty() ? std::vector{std::move(Whole)} : Passes;
}

} // namespace revz
