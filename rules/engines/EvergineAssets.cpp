#include "rules/engines/EvergineAssets.h"

#include "lib/engines/EvergineEffect.h"
#include "rules/engines/StateSetting.h"

#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/YAMLParser.h>

namespace revz {

static StateSetting settingIn(const SourceFile &File, std::string_view Key, std::string_view Value) {
  const auto Begin = static_cast<uint32_t>(Value.data() - File.text().data());
  return {Key, Value, {File.path(), Begin, Begin + static_cast<uint32_t>(Value.size())}};
}

/// The scalars of the mappings that are at most Levels deep.
static void collectSettings(const SourceFile &File, llvm::yaml::Node *Tree, int Levels,
                            std::vector<StateSetting> &Settings) {
  auto *Mapping = llvm::dyn_cast_or_null<llvm::yaml::MappingNode>(Tree);
  if (!Mapping || Levels == 0)
    return;
  for (llvm::yaml::KeyValueNode &Pair : *Mapping) {
    const auto *Key = llvm::dyn_cast_or_null<llvm::yaml::ScalarNode>(Pair.getKey());
    if (const auto *Value = llvm::dyn_cast_or_null<llvm::yaml::ScalarNode>(Pair.getValue()); Key && Value)
      Settings.push_back(settingIn(File, Key->getRawValue(), Value->getRawValue().trim("\"' \t\r")));
    else
      collectSettings(File, Pair.getValue(), Levels - 1, Settings);
  }
}

SiteGroup sitesOfRenderLayer(const SourceFile &Layer, std::vector<Gap> &Gaps) {
  // The type tag on the first line holds a comma, which LLVM's parser does not take.
  llvm::StringRef Text = Layer.text();
  if (Text.starts_with("!"))
    Text = Text.substr(Text.find('\n'));
  llvm::SourceMgr Buffers;
  Buffers.setDiagHandler([](const llvm::SMDiagnostic &, void *) {});
  llvm::yaml::Stream Documents(Text, Buffers);
  std::vector<StateSetting> Settings;
  constexpr int StateDepth = 4;
  collectSettings(Layer, Documents.begin()->getRoot(), StateDepth, Settings);

  SiteGroup Sites;
  if (Documents.failed()) {
    Gaps.push_back({{Layer.path()}, "this render layer is not valid YAML"});
    return Sites;
  }
  if (std::ranges::find(Settings, "DepthFunction", &StateSetting::Key) == Settings.end())
    Gaps.push_back({{Layer.path()}, "this render layer has no DepthFunction; set it in Evergine Studio"});
  for (const StateSetting &Setting : Settings)
    if (std::optional<Site> Found = siteOf(Setting))
      Sites.push_back(std::move(*Found));
  return Sites;
}

std::vector<SiteGroup> sitesOfEffect(const SourceFile &Effect) {
  std::vector<SiteGroup> Passes(1);
  for (const EffectTag &Tag : effectTagsOf(Effect.text()))
    if (Tag.Name == "Begin_Pass")
      Passes.emplace_back();
    else if (std::optional<Site> Found = siteOf(settingIn(Effect, Tag.Name, Tag.Value)))
      Passes.back().push_back(std::move(*Found));
  return Passes;
}

} // namespace revz
