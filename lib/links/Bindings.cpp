#include "lib/links/Bindings.h"

#include "lib/flow/Search.h"
#include "lib/links/Access.h"
#include "lib/links/ShaderTraits.h"
#include "lib/links/Spaces.h"
#include "lib/source/Hash.h"
#include "lib/source/Words.h"

#include <climits>
#include <llvm/ADT/STLExtras.h>

namespace revz {

/// The entry for Key, computed on first use.
template <typename Map, typename Maker>
static const typename Map::mapped_type &cached(Map &Cache, const typename Map::key_type &Key, Maker Make) {
  const auto Found = Cache.find(Key);
  return Found != Cache.end() ? Found->second : Cache.emplace(Key, Make()).first->second;
}

static bool suggestsDepth(std::string_view Name) { return mentions(Name, {"depth", "shadow", "zbuf"}); }

static const Search DepthVariables("depth variables", [](const Unit &Host) {
  std::vector<Node> Found = nodesWithText(Host, suggestsDepth);
  std::erase_if(Found, [](Node Each) { return !Each.is(Op::Var); });
  return Found;
});

void Bindings::add(Candidates &Found, const Aliases &Texture) {
  for (const Node Alias : llvm::reverse(Texture)) {
    const TextureOrigin Origin = Made.originOf(Alias);
    if (!Origin)
      continue;
    Found.Origin.merge(Origin);
    if (Origin.Holds >= Content::Depth)
      Found.DepthTexture = Alias;
    Found.IsCertain &= Origin.Holds != Content::Mixed;
    return;
  }
  Found.HasUnknown = true;
}

/// `material.set("sceneDepth", texture)`.
Bindings::Candidates Bindings::byName(Node Resource) {
  Candidates Found;
  for (const Node Value : Values.valuesByName(Resource))
    if (!Code.constantOf(Value))
      add(Found, {Value});
  return Found;
}

Bindings::Candidates Bindings::byGlState(Node Resource, int Unit) {
  const revz::Unit &Shader = Resource.unit();
  std::set<Node> Functions;
  for (const Node Holder : Values.holdersOf(Shader))
    for (const Node Use : Code.usesOf(Holder))
      if (const Node Function = Use.enclosing(Op::Function))
        Functions.insert(Function);
  Candidates Drawn, Undrawn;
  for (const Node Function : Functions) {
    for (const GlDraw &Draw : cached(Draws, Function, [&] { return traceGlDraws(Code, Function); })) {
      const auto Texture = Draw.Textures.find(Unit);
      if (Texture != Draw.Textures.end() &&
          llvm::any_of(Draw.Shader, [&](Node Alias) { return Values.isHolder(Alias, Shader); }))
        add(Draw.IsDrawn ? Drawn : Undrawn, Texture->second);
    }
  }
  return Drawn.Origin || Drawn.HasUnknown ? Drawn : Undrawn;
}

/// Whether two places are in one statement, or set fields of one variable.
static bool describeOnePipeline(const Program &Code, Node First, Node Second) {
  const auto Filled = [&](Node Place) {
    const Node Statement = statementOf(Place);
    const bool SetsField = Statement.is(Op::Assign) && Statement[0].is(Op::Member);
    const Node Variable = SetsField ? Code.declarationOf(accessPathOf(Statement[0]).Root) : Node();
    return Variable && isLocal(Variable) ? Variable : Statement;
  };
  return Filled(First) == Filled(Second);
}

const std::vector<SlotWrite> &Bindings::writesIn(const Unit &Host) {
  if (!ReturnedTypes)
    ReturnedTypes = returnedImageTypes(Code);
  return cached(Writes, &Host, [&] { return slotWritesIn(Code, Host, *ReturnedTypes); });
}

/// Slot numbers repeat from pass to pass, so the writes nearest to where the shader is loaded count.
Bindings::Candidates Bindings::bySlot(Node Resource, int Slot) {
  const std::vector<Node> &Mentions = Shaders.mentionsOf(Resource.unit());
  const bool IsInFirstSet = isOneOf(Resource.tag("set").detail(), {"", "0"});
  Candidates InDescription, InFunction, InFile, InProgram{.IsCertain = false};
  for (const Unit *Host : Hosts.unitsOf(Shaders.programsOf(Resource.unit()))) {
    const bool LoadsShader = llvm::any_of(Mentions, [&](Node Mention) { return &Mention.unit() == Host; });
    if (!LoadsShader && !suggestsDepth(Resource.text()))
      continue;
    for (const SlotWrite &Write : writesIn(*Host)) {
      if (Write.Slot != Slot)
        continue;
      if (llvm::any_of(Mentions,
                       [&](Node Mention) { return describeOnePipeline(Code, Mention, Write.Texture); }))
        add(InDescription, {Write.Texture});
      const Node Function = Write.Texture.enclosing(Op::Function);
      if (llvm::any_of(Mentions, [&](Node Mention) { return isWithin(Mention, Function); }))
        add(InFunction, {Write.Texture});
      add(LoadsShader ? InFile : InProgram, {Write.Texture});
    }
  }
  for (Candidates *Found : {&InDescription, &InFunction, &InFile}) {
    Found->IsCertain &= IsInFirstSet && !Found->HasUnknown && Found->Origin.Holds != Content::Mixed;
    if (Found->Origin || (Found == &InDescription && Found->HasUnknown))
      return *Found;
  }
  return InProgram;
}

/// `g_shadowMap` and `m_shadowTexture` both give `shadow`. A `depthMap` may be a height field, and keeps
/// `map`.
static std::string essenceOf(std::string_view Name) {
  std::string Essence;
  for (const std::string &Word : wordsOf(Name))
    if (!isOneOf(Word, {"m", "g", "s", "t", "u", "p", "tx", "tex", "texture", "buffer", "srv", "view",
                        "image", "resource", "sampler", "stencil", "in", "input"}) &&
        (Word != "map" || Essence == "depth"))
      Essence += Word;
  return Essence;
}

/// Descriptor heaps and bindless tables hide the slot. What is left is a depth texture of the same name.
Bindings::Candidates Bindings::byNamesake(Node Resource) {
  Candidates Found{.IsCertain = false};
  if (!suggestsDepth(Resource.text()))
    return Found;
  for (const Unit *Host : Hosts.unitsOf(Shaders.programsOf(Resource.unit()))) {
    const auto &Variables = cached(DepthNamed, Host, [&] {
      std::multimap<std::string, Node> ByEssence;
      for (const Node Each : DepthVariables.in(*Host))
        ByEssence.emplace(essenceOf(Each.text()), Each);
      return ByEssence;
    });
    for (const auto &[Essence, Variable] :
         llvm::make_range(Variables.equal_range(essenceOf(Resource.text()))))
      add(Found, {Variable});
  }
  return Found.Origin.Holds == Content::Depth ? Found : Candidates();
}

bool Bindings::mayCopyDepthToColour(const Unit &Shader) {
  return llvm::any_of(Shaders.shadersOf(Shaders.programsOf(Shader)), [&](const Unit *Each) {
    return cached(ExposesDepth, Each, [&] { return exposesDepth(*Each); });
  });
}

Binding Bindings::judge(Node Resource, const Candidates &Found) {
  const Content Holds = Found.Origin.Holds;
  const bool IsNamedSo = suggestsDepth(Resource.text());
  if (Holds >= Content::Depth && ((Found.IsCertain && Holds == Content::Depth) || IsNamedSo)) {
    const bool IsShadow = isShadowName(Resource.text()) || Resource.detail().ends_with("Shadow") ||
                          Linked.spaceOf(Found.Origin.Where) == Space::Shadow ||
                          Linked.spaceOf(Found.DepthTexture) == Space::Shadow;
    return {Answer::Yes,
            IsShadow ? Space::Shadow : Space::Scene,
            {Found.DepthTexture.span(),
             "the host binds this depth texture to `" + std::string(Resource.text()) + "`"}};
  }
  const bool IsOther = Holds == Content::Image ||
                       (Holds == Content::Colour && !IsNamedSo && !mayCopyDepthToColour(Resource.unit()));
  if (IsOther && Found.IsCertain && !Found.HasUnknown)
    return {Answer::No,
            Space::Scene,
            {Found.Origin.Where.span(), "the host binds a texture that holds no depth"}};
  return {};
}

/// All that a binding takes from the shader. Variants of one shader share it.
static uint64_t declarationHashOf(Node Resource) {
  const Unit &Shader = Resource.unit();
  return hashOf(Shader.path(), Shader.string(Shader.info().Label), Shader.isShader(), Resource.text(),
                Resource.detail(), slotOf(Resource).value_or(INT_MIN), Resource.tag("set").detail());
}

const Binding &Bindings::of(Node Resource) {
  return cached(Known, declarationHashOf(Resource), [&] {
    Candidates Found = byName(Resource);
    std::optional<int> Slot = slotOf(Resource);
    for (const Node Value : Values.valuesByName(Resource))
      if (const std::optional<double> Unit = Code.constantOf(Value))
        Slot = static_cast<int>(std::clamp(*Unit, -1.0, 1024.0));
    if (!Found.Origin && Linked.apiOf(Resource.unit()) == ApiFamily::OpenGl)
      Found = byGlState(Resource, Slot.value_or(Found.HasUnknown ? -1 : 0));
    if (!Found.Origin && Slot)
      Found = bySlot(Resource, *Slot);
    if (!Found.Origin)
      Found = byNamesake(Resource);
    return judge(Resource, Found);
  });
}

} // namespace revz
