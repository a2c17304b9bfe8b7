#include "lib/values/Doubts.h"

#include "lib/links/Access.h"
#include "lib/links/Spaces.h"
#include "lib/source/Words.h"
#include "lib/values/Names.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

Doubts::Doubts(const Flow &Values, const std::vector<bool> &Live, const ValuePlan &Plan, const Links &Linked)
    : Values(Values), Linked(Linked) {
  findVariablesThatVary(Live, Plan);
}

Doubts::Variable Doubts::variableAt(Node Name) {
  return {Name.path(), Name.enclosing(Op::Function).text(), Name.text()};
}

/// Each branch is read under some set of defines, but not each pair of branches.
void Doubts::findVariablesThatVary(const std::vector<bool> &Live, const ValuePlan &Plan) {
  std::map<Variable, Node> Mirrored;
  std::set<std::string_view> Names;
  const auto DeclaresScalar = [&](TermId Id) {
    return Values[Id].Kind == TermKind::Define && Values[Id].Width == 1 && Live[Id] &&
           Values[Id].Origin.is(Op::Var);
  };
  for (TermId Id = 1; Id < Values.size(); ++Id)
    if (Plan.Shapes[Id].Natural != Form::Plain && DeclaresScalar(Id)) {
      Names.insert(Values[Id].Origin.text());
      Mirrored.emplace(variableAt(Values[Id].Origin), Values[Id].Origin);
    }
  for (TermId Id = 1; Id < Values.size(); ++Id) {
    const Node Other = Values[Id].Origin;
    if (Plan.Shapes[Id].Natural != Form::Plain || !DeclaresScalar(Id) || !Names.contains(Other.text()))
      continue;
    const auto Found = Mirrored.find(variableAt(Other));
    if (Found != Mirrored.end() && llvm::none_of(Other.unit().named(Other.text()), [&](Node Same) {
          return Same.span() == Found->second.span();
        }))
      Varying.insert(Found->first);
  }
}

/// `dot(position, row)`, as engines that pass a matrix in four vectors project.
static bool multipliesByRow(const Flow &Values, TermId Id) {
  return Values[Id].Name == "dot" && llvm::any_of(Values.operands(Id), [&](TermId Operand) {
           const Term &Part = Values[Values.strip(Operand)];
           return Part.Kind == TermKind::Lane && Part.Lane == 3 &&
                  Values.Sources[Part.From].Kind == SourceKind::Uniform;
         });
}

/// A value that is mirrored by hand is mirrored twice if a projection made it after all.
static bool mayFollowProjection(const Flow &Values, TermId Id, const Action &Planned) {
  if (Planned.To == Form::Plain || isOffset(Planned.To) ||
      (Planned.Core != Step::Rewrite && Planned.From != Form::Plain) ||
      (Planned.Why.W && Values.strip(Planned.Why.W) == Values.strip(Id)))
    return false;
  const bool IsShader = Values.unitOf(Id).isShader();
  std::set<TermId> Seen, Coefficients;
  std::vector<TermId> Pending{Id};
  const Stage Own = Values.Entries[Values[Id].EntryId].ShaderStage;
  const bool FollowsVertexStage = Own == Stage::Geometry || Own == Stage::TessEvaluation;
  bool Divides = false, IsUnderstood = false;
  while (!Pending.empty()) {
    const TermId Next = Pending.back();
    Pending.pop_back();
    const Term &Current = Values[Next];
    const Source &From = Values.sourceOf(Next);
    IsUnderstood |= From.matters();
    if (!Seen.insert(Next).second || Current.Kind == TermKind::Compare || From.matters())
      continue;
    if (Current.Kind == TermKind::Function) {
      if (IsShader && multipliesByRow(Values, Next))
        return true;
      IsUnderstood |= isOneOf(Current.Name, {"length", "distance", "sqrt"});
      continue;
    }
    const bool IsAttribute =
        From.Kind == SourceKind::Varying && Values.Entries[Current.EntryId].ShaderStage != Stage::Fragment;
    const bool IsGiven = FollowsVertexStage
                             ? From.Width < 4
                             : IsAttribute || (!IsShader && From.Kind == SourceKind::Parameter) ||
                                   Planned.Why.Kind == Use::Position;
    const bool IsUnseenZ = Current.Kind == TermKind::Lane && Current.Lane == 2 &&
                           (From.Kind == SourceKind::Transform || !IsGiven);
    const bool IsLoaded = Planned.Why.Kind == Use::Unprojection
                              ? From.Kind == SourceKind::Foreign || From.Name.ends_with(']')
                              : From.Kind == SourceKind::Foreign && Planned.Why.Kind == Use::Comparison;
    if (IsUnseenZ || IsLoaded ||
        (IsShader && (From.Kind == SourceKind::Parameter || From.Kind == SourceKind::Foreign)))
      return true;
    if (Current.Kind == TermKind::Lane && From.Kind == SourceKind::Uniform && !namesNearPlane(From.Name) &&
        !namesFarPlane(From.Name))
      Coefficients.insert(Next);
    Divides |= Current.Kind == TermKind::Div && !Values.constant(Values.operand(Next, 1));
    llvm::append_range(Pending, Values.operands(Next).drop_front(Current.Kind == TermKind::Choice));
  }
  // What is tested against a shadow map is a projected z, unless it is seen to be a distance or was turned
  // back.
  const bool IsUnexplained =
      Planned.Why.Kind == Use::ShadowReference && !IsUnderstood && Values[Id].Kind != TermKind::Constant;
  return IsUnexplained || (Divides && Coefficients.size() >= 2);
}

bool squeezesOwnRange(const Flow &Values, TermId Id, const Action &Planned) {
  const Source &From = Values.Sources[Planned.Why.From];
  return Planned.Why.Kind == Use::ShadowReference && Planned.Core == Step::Rewrite && From.IsClip &&
         From.Range == ClipRange::ZeroToOne && Values.unitOf(Id).info().Lang == Language::Glsl;
}

/// The far plane is at w under either range.
bool Doubts::restsOnClipRange(TermId Id, const Action &Planned) const {
  return (Planned.Why.Kind == Use::Position || Planned.Why.Kind == Use::Unprojection) &&
         Planned.From == Form::Plain && Values.strip(Planned.Why.W) != Values.strip(Id) &&
         Values.constant(Id) != 1.0;
}

std::string Doubts::about(TermId Id, const Action &Planned) const {
  const Source &From = Values.Sources[Planned.Why.From];
  const auto Quoted = [](std::string_view Name) { return "`" + std::string(Name) + "`"; };
  if (Planned.Why.From && From.Trust == Fix::Review)
    return Planned.Core == Step::Keep
               ? "it is right as it is if " + Quoted(From.Name) + " is taken from the projection matrix"
               : "revz could not establish that " + Quoted(From.Name) + " has to do with depth";
  if (mayFollowProjection(Values, Id, Planned))
    return "it is right only if this value does not come from a projection, which is mirrored already";
  if (restsOnClipRange(Id, Planned) && Linked.apiOf(Values.unitOf(Id)) == ApiFamily::Mixed)
    return "the project has OpenGL and another API, and this takes clip z to run from 0 to 1 here";
  const bool Unstretches = Planned.Why.Kind == Use::Remap && isHalved(Planned.To) &&
                           Values.sourceOf(Planned.Why.Consumer).TakesDepth;
  if (Unstretches && Linked.apiOf(Values.unitOf(Id)) != ApiFamily::OpenGl &&
      Linked.apiOf(Values.unitOf(Id)) != ApiFamily::Unknown)
    return "it is right if the projection was made for -1..1, which this API does not use";
  if (squeezesOwnRange(Values, Id, Planned))
    return "it is right if clip z runs from 0 to 1 here, and this looks like a remap from OpenGL's -1..1";
  if (Values.Common.HasUnboundShadowMap && From.Kind == SourceKind::Varying && Planned.From == Form::Depth &&
      Planned.To == Form::Plain && isShadowName(fileNameOf(Values[Id].Origin.path())))
    return "it is right unless this colour is read as a shadow map, which must stay mirrored";
  if (Planned.Why.IsGuess)
    return "this texel is used as depth on another path, and is taken to be depth here too";
  if (Planned.Why.Kind == Use::Escape)
    return Quoted(Planned.Why.At->Name) + " is not in view, and is taken to expect forward depth";

  const Node At = Values[Id].Origin, Function = At.enclosing(Op::Function);
  if (At.unit().isShader() && Function != Values.Entries[Values[Id].EntryId].Function &&
      Values.Common.CalledUnseen.contains(std::string(Function.text())))
    return Quoted(Function.text()) + " is also called where revz cannot see what it is given";
  if (const Node Name =
          findIn(At, [&](Node Part) { return Part.is(Op::Name) && Varying.contains(variableAt(Part)); }))
    return Quoted(Name.text()) + " holds depth in one #if branch and something else in another";
  return {};
}

} // namespace revz
