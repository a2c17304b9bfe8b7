#include "lib/links/Spaces.h"

#include "lib/links/Access.h"
#include "lib/links/ShaderTraits.h"
#include "lib/source/Words.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

static constexpr int MaxHops = 3;

static bool isLight(std::string_view Word) {
  return isOneOf(Word, {"light", "sun", "lamp", "spot", "spotlight"});
}

bool isShadowName(std::string_view Name) {
  // Most names have none of the telling words, and this runs on all of them.
  constexpr size_t Shortest = 3;
  if (Name.size() < Shortest ||
      !mentions(Name, {"shadow", "cascade", "csm", "pcf", "vsm", "light", "sun", "lamp", "spot"}))
    return false;
  const std::vector<std::string> Words = wordsOf(Name);
  bool Found = false;
  for (size_t At = 0; At < Words.size(); ++At) {
    const std::string &Word = Words[At];
    // Contact and screen-space shadows march through the scene's depth.
    if (isOneOf(Word, {"scene", "contact", "screen", "screenspace", "no", "shadowed"}))
      return false;
    Found |= Word.starts_with("shadow") || isOneOf(Word, {"cascade", "cascades", "csm", "pcf", "vsm"});
    Found |= At > 0 && isLight(Words[At - 1]) &&
             isOneOf(Word, {"proj", "projection", "ortho", "fov", "space", "view", "frustum", "camera",
                            "matrix", "mvp", "vp", "pov"});
  }
  return Found;
}

/// A path counts by its file name, as a sample's folder may be named after shadows.
static bool hasShadowName(Node Root) {
  const auto NamesLight = [](Node Part) { return llvm::any_of(wordsOf(Part.text()), isLight); };
  return !!findIn(Root, [&](Node Part) {
    const bool LooksFromLight =
        Part.is(Op::Call) && mentions(Part.text(), {"lookat"}) && findIn(Part.argument(0), NamesLight);
    return LooksFromLight || isShadowName(fileNameOf(Part.text()));
  });
}

static bool bindsFramebuffer(Node Call) {
  return Call.is(Op::Call) && mentions(Call.text(), {"bindframebuffer"});
}

/// An OpenGL framebuffer that is set up to take no colour.
static bool isSetUpForDepthOnly(Node Bind) {
  const Node Next = findIn(Bind.enclosing(Op::Function), [&](Node Call) {
    return precedes(Bind, Call) && (bindsFramebuffer(Call) || Call.is(Op::Call, "glDrawBuffer"));
  });
  return Next.is(Op::Call, "glDrawBuffer") && Next.argument(0).text() == "GL_NONE";
}

/// Whether Use fills a field of a description whose next fields have a shadow map's size or view.
static bool isDescribedAsShadow(Node Use) {
  const Node Statement = statementOf(Use);
  if (!Statement.is(Op::Assign) || !Statement[0].is(Op::Member, "renderPass"))
    return false;
  const std::string_view Description = accessPathOf(Statement[0]).Root.text();
  for (size_t At = Statement.indexInParent();; ++At) {
    const Node Next = Statement.parent()[At];
    if (!Next.is(Op::Assign) || accessPathOf(Next[0]).Root.text() != Description)
      return false;
    if (hasShadowName(Next[1]))
      return true;
  }
}

bool isShadowTarget(const Program &Code, Node Target) {
  if (hasShadowName(Target))
    return true;
  AccessPath Path = accessPathOf(Target);
  const Node Declaration = Code.declarationOf(Path.Root);
  if (!Declaration)
    return false;
  if (llvm::any_of(Code.usesOf(Declaration), [&](Node Use) {
        return isDescribedAsShadow(Use) && accessPathOf(wholeAccess(Use)).Fields == Path.Fields;
      }))
    return true;
  if (Path.Fields.empty())
    return llvm::any_of(Code.usesOf(Declaration), [](Node Use) {
      return bindsFramebuffer(callTaking(Use)) && isSetUpForDepthOnly(callTaking(Use));
    });
  // `pass.framebuffer` is a shadow map's if `pass` is sized or sampled as one.
  Path.Fields.pop_back();
  return llvm::any_of(Code.usesOf(Declaration), [&](Node Use) {
    std::vector<std::string_view> Used = accessPathOf(wholeAccess(Use)).Fields;
    Used.resize(Path.Fields.size());
    const Node Statement = statementOf(Use);
    return Used == Path.Fields &&
           (Statement.is(Op::Var) ? isShadowName(Statement.text())
                                  : Statement.is(Op::Assign) && hasShadowName(Statement));
  });
}

/// What a statement selects to draw into, or null.
static Node targetOf(Node Statement) {
  if (bindsFramebuffer(Statement))
    return Statement[Statement.size() - 1];
  if (Statement.is(Op::Call, "OMSetRenderTargets"))
    return Statement[Statement.size() - 1];
  const bool IsField = Statement.is(Op::Assign) && Statement[0].is(Op::Member) &&
                       isOneOf(Statement[0].text(), {"renderPass", "framebuffer"});
  return IsField ? Statement[1] : Node();
}

static bool consumesDescription(Node Statement) {
  return !!findIn(Statement, [](Node Call) {
    return Call.is(Op::Call) && mentions(Call.text(), {"beginrenderpass", "creategraphicspipeline"});
  });
}

/// The space of the target that is selected for Place: the last one before it, unless Place is part of a
/// description that gets another before it is used.
std::optional<Space> Spaces::ofPass(Node Place) const {
  for (Node Statement = statementOf(Place); Statement && !Statement.is(Op::Function);
       Statement = Statement.parent()) {
    const Node Block = Statement.parent();
    if (!Block.is(Op::Block))
      continue;
    const size_t At = Statement.indexInParent();
    Node Target;
    for (size_t Index = At; Index < Block.size() && !consumesDescription(Block[Index]); ++Index)
      if (Block[Index].is(Op::Assign) && targetOf(Block[Index]))
        Target = targetOf(Block[Index]);
    for (size_t Index = At; !Target && Index-- > 0;)
      Target = targetOf(Block[Index]);
    if (Target)
      return isShadowTarget(Code, Target) ? Space::Shadow : Space::Scene;
  }
  return std::nullopt;
}

/// Whether the local that a statement sets goes on into a variable or uniform with a shadow's name.
bool Spaces::flowsToShadowName(Node Statement, int Hops) const {
  const Node Local = Statement.is(Op::Assign) ? Code.declarationOf(Statement[0]) : Statement;
  if (Hops == MaxHops || !Local.is(Op::Var) || !Local.parent().is(Op::Block) ||
      !mentions(Local.text(), {"proj"}))
    return false;
  bool Found = false;
  for (const Node Use : Code.usesOf(Local)) {
    const Node Next = statementOf(Use);
    if (Next == Statement)
      continue;
    const bool IsShadow = Next.is(Op::Var) ? isShadowName(Next.text()) : hasShadowName(Next);
    if (!IsShadow && !flowsToShadowName(Next, Hops + 1))
      return false;
    Found = true;
  }
  return Found;
}

static bool holdsWhenShadow(Node Condition) {
  return !Condition.is(Op::Unary, "!") && !Condition.is(Op::Binary, "!=") && hasShadowName(Condition);
}

static Node labelAbove(Node Statement) {
  for (size_t Index = Statement.indexInParent(); Index-- > 0;)
    if (Statement.parent()[Index].is(Op::Case))
      return Statement.parent()[Index];
  return {};
}

bool Spaces::isInShadowScope(Node Place) const {
  for (Node Inner = Place, Outer = Place.parent(); Outer; Inner = Outer, Outer = Outer.parent()) {
    if (Outer.is(Op::If) && Inner == Outer[1] && holdsWhenShadow(Outer[0]))
      return true;
    if (Outer.parent().is(Op::Switch) && Outer.is(Op::Block) && hasShadowName(labelAbove(Inner)))
      return true;
    if ((Outer.is(Op::Function) || Outer.is(Op::Record) || Outer.is(Op::Var)) &&
        (isShadowName(Outer.text()) || isShadowName(Outer.tag("scope").detail())))
      return true;
  }
  // A file that is a whole sample is named after its subject, and draws the scene too.
  const std::string_view Path = Place.path();
  const HostPrograms::File *Host = Hosts.find(Path);
  const bool IsWhole =
      Host ? Host->HasEntry || stemOf(Path) == fileNameOf(folderOf(Path)) : Path == Place.unit().path();
  return !IsWhole && isShadowName(stemOf(Path));
}

Space Spaces::ofAll(const std::vector<Node> &Places, int Hops) {
  constexpr size_t MostPlaces = 200;
  bool InShadow = false, InScene = Places.empty() || Places.size() > MostPlaces || Hops == MaxHops;
  if (InScene)
    return Space::Scene;
  for (const Node Each : Places) {
    const Space Found = inHost(Each, Hops + 1);
    InShadow |= Found != Space::Scene;
    InScene |= Found != Space::Shadow;
  }
  if (!InShadow)
    return Space::Scene;
  return InScene ? Space::Both : Space::Shadow;
}

/// Shadow code unprojects the camera's frustum to fit its maps, and that depth is the scene's.
static bool unprojectsCamera(const Program &Code, Node Statement) {
  const auto NamesCamera = [](Node Part) {
    return hasWord(Part.text(), {"cam", "camera"}) && !isShadowName(Part.text());
  };
  return !!findIn(Statement, [&](Node Part) {
    if (!hasWord(Part.text(), {"inv", "inverse", "inverted"}) || Part.is(Op::Var))
      return false;
    const Node Value = Code.declarationOf(Part).initializer();
    return (findIn(Part, NamesCamera) || findIn(Value, NamesCamera)) && !hasShadowName(Part) &&
           !hasShadowName(Value);
  });
}

static std::vector<Node> callsOfPrototype(const Program &Code, Node Prototype) {
  for (const Node Definition : Code.named(Prototype.text()))
    if (Definition.is(Op::Function) && llvm::is_contained(Code.prototypesOf(Definition), Prototype))
      return Code.callersOf(Definition);
  return {};
}

Space Spaces::ofFunction(Node Function, int Hops) {
  if (const auto Found = Functions.find({Function, Hops}); Found != Functions.end())
    return Found->second;
  Space Found = Space::Scene;
  if (!Function.child(Op::Block))
    Found = ofAll(callsOfPrototype(Code, Function), Hops);
  else if (Hops < MaxHops && !Code.callersOf(Function).empty() && !hasShadowName(Function))
    Found = ofAll(Code.callersOf(Function), Hops);
  return Functions[{Function, Hops}] = Found;
}

Space Spaces::inHost(Node Place, int Hops) {
  const Node Statement = statementOf(Place);
  for (Node Part = Place; Part != Statement; Part = Part.parent())
    if (Part.parent().is(Op::Select) && Part != Part.parent()[0] && holdsWhenShadow(Part.parent()[0]))
      return Part == Part.parent()[1] ? Space::Shadow : Space::Scene;
  if (Hops == 0 && unprojectsCamera(Code, Statement))
    return Space::Scene;
  if (hasShadowName(Statement) || flowsToShadowName(Statement, 0) || isInShadowScope(Place))
    return Space::Shadow;
  if (const std::optional<Space> Pass = ofPass(Place))
    return *Pass;
  // A preset or a helper belongs to those who use it, unless it sets its own shadow code apart.
  if (const Node Function = Place.enclosing(Op::Function))
    return ofFunction(Function, Hops);
  return Statement.is(Op::Var) ? ofAll(Code.usesOf(Statement), Hops) : Space::Scene;
}

/// The space of the depth textures and light matrices that a shader's expression is computed from.
std::optional<Space> Spaces::ofInputs(Node Expression, int Hops) {
  std::optional<Space> Found;
  Expression.walk([&](Node Part) {
    if (Found == Space::Shadow)
      return;
    const Node Declaration = Part.is(Op::Name) ? Code.declarationOf(Part) : Node();
    const std::string_view Type = Declaration.detail();
    if (mentions(Type, {"sampler", "texture"}) && Linked.bindingOf(Declaration).HoldsDepth == Answer::Yes)
      Found = Linked.bindingOf(Declaration).DepthSpace;
    else if (isShadowName(Part.text()) || Type.ends_with("Shadow") || Part.text().starts_with("SampleCmp"))
      Found = Space::Shadow;
    else if (Declaration.enclosing(Op::Function) && Hops < MaxHops)
      for (const Node Value : Code.valuesOf(Declaration))
        if (const std::optional<Space> Input = Found ? Found : ofInputs(Value, Hops + 1))
          Found = Input;
  });
  return Found;
}

/// A shader that is named after shadows and yields no colour. One that does yield colour receives them.
bool Spaces::castsShadows(const Unit &Shader) const {
  if (!isShadowName(stemOf(Shader.path())) && !isShadowName(Shader.string(Shader.info().Label)))
    return false;
  return !writesColour(Shader) &&
         llvm::none_of(Linked.pipelineOf(Shader), [](const Unit *Other) { return writesColour(*Other); });
}

Space Spaces::inShader(Node Place) {
  // An entry point stands for its own window depth, which is not that of the shadow maps it reads.
  const bool IsEntry = Place.is(Op::Function);
  if (const std::optional<Space> Input = IsEntry ? std::nullopt : ofInputs(Place, 0))
    return *Input;
  if (isInShadowScope(IsEntry ? Place.child(Op::Block) : Place) || castsShadows(Place.unit()))
    return Space::Shadow;
  const Node Statement = statementOf(Place);
  return !IsEntry && Statement != Place && ofInputs(Statement, MaxHops) == Space::Shadow ? Space::Shadow
                                                                                         : Space::Scene;
}

Space Spaces::of(Node Place) {
  if (!Place)
    return Space::Scene;
  if (const auto Found = Known.find(Place); Found != Known.end())
    return Found->second;
  const Space Found = Place.unit().isShader() ? inShader(Place) : inHost(Place, 0);
  return Known[Place] = Found;
}

} // namespace revz
