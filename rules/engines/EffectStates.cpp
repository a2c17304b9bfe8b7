#include "rules/engines/EngineRules.h"
#include "rules/engines/StateSetting.h"

#include <llvm/ADT/StringRef.h>
#include <set>

namespace revz {

static bool leavesTestAtDefault(Node State) {
  for (const Node Tag : State) {
    const llvm::StringRef Key = Tag.text(), Value = Tag.detail();
    if (Key.equals_insensitive("DepthFunc") ||
        (Key.equals_insensitive("DepthEnable") && (Value.equals_insensitive("false") || Value == "0")))
      return false;
  }
  return State.detail() == "DepthStencilState";
}

static Site defaultTestSite(Node State, Sources &Files) {
  Site Found{.Rule = "compare-op",
             .Where = State.token(),
             .Direction = Polarity::Forward,
             .Message = "this state leaves DepthFunc at LESS, which passes what is farther under reverse-Z",
             .Advice = "add `DepthFunc = GREATER;`"};
  Span Whole = State.span();
  const std::string_view Text = Files.text(Whole);
  if (const size_t Last = Text.find_last_of(";{"); !State.has(Inexact) && Last != Text.npos) {
    const bool IsOneLine = Text.find('\n') == Text.npos;
    Whole.Begin += static_cast<uint32_t>(Last + 1);
    Found.Confidence = Fix::Exact;
    Found.Edits = {{Whole.front(), {std::string(IsOneLine ? " " : "\n") + "DepthFunc = GREATER;"}}};
  }
  return Found;
}

void findEffectStates(Analysis &Run) {
  std::set<Span> Seen;
  for (const Unit *Shader : Run.Units) {
    if (Shader->info().Lang != Language::Hlsl)
      continue;
    for (const Node State : Shader->root()) {
      if (!State.is(Op::Var) || (State.detail() != "technique" && !State.detail().ends_with("State")) ||
          !Seen.insert(State.span()).second)
        continue;
      if (leavesTestAtDefault(State))
        Run.Sites.push_back(defaultTestSite(State, Run.Files));
      for (const Node Tag : State.children(Op::Tag))
        if (std::optional<Site> Found = siteOf({Tag.text(), Tag.detail(), Tag.span()})) {
          if (Tag.has(Inexact))
            Found->Confidence = Fix::None, Found->Edits.clear();
          Run.Sites.push_back(std::move(*Found));
        }
    }
  }
}

} // namespace revz
