#include "lib/values/Solution.h"

#include "lib/values/Demands.h"
#include "lib/values/Evidence.h"
#include "lib/values/Names.h"
#include "lib/values/Trace.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

Solution::Solution(const Program &Code, const Links &Linked, Sources &Files, SolveOptions Options) {
  traceValues(Code, [&](const Unit &Shader) { return Linked.pipelineOf(Shader); }, Values);
  Live = Values.liveTerms();
  Evidence(Values, Live, Code, Linked, Options.ExpectsReversed).weigh();
  Plan = planMirror(Values, Live, [&](const Sink &Position) -> std::optional<ClipRange> {
    const Unit &Shader = Values.Entries[Position.EntryId].Function.unit();
    // A z below 0 is clipped once clip z is 0..1, whether or not depth is used.
    if (Linked.usesDepth(Shader) == Answer::No && Values.constant(Position.Values[2]).value_or(0) >= 0)
      return std::nullopt;
    return Linked.clipRangeOf(Shader);
  });
  collectChanges(
      Speller(Values, Live, Plan, Code, Linked, Files, Options.InfiniteFar, Options.SpacesMayDiffer), Linked);
}

static void join(Spelling &Into, const Spelling &Part) {
  for (const Edit &Each : Part.Edits)
    if (!llvm::is_contained(Into.Edits, Each))
      Into.Edits.push_back(Each);
  if (Part.Confidence < Into.Confidence)
    std::tie(Into.Confidence, Into.Obstacle) = std::tie(Part.Confidence, Part.Obstacle);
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
  bool Divides = false;
  while (!Pending.empty()) {
    const TermId Next = Pending.back();
    Pending.pop_back();
    const Term &Current = Values[Next];
    const Source &From = Values.sourceOf(Next);
    if (!Seen.insert(Next).second || Current.Kind == TermKind::Function ||
        Current.Kind == TermKind::Compare || From.matters())
      continue;
    const bool IsAttribute =
        From.Kind == SourceKind::Varying && Values.Entries[Current.EntryId].ShaderStage != Stage::Fragment;
    const bool IsGiven =
        IsAttribute || (!IsShader && From.Kind == SourceKind::Parameter) || Planned.Why.Kind == Use::Position;
    const bool IsUnseenZ = Current.Kind == TermKind::Lane && Current.Lane == 2 &&
                           (From.Kind == SourceKind::Transform || !IsGiven);
    const bool IsLoaded = Planned.Why.Kind == Use::Unprojection &&
                          (From.Kind == SourceKind::Foreign || From.Name.ends_with(']'));
    if (IsUnseenZ || IsLoaded ||
        (IsShader && (From.Kind == SourceKind::Parameter || From.Kind == SourceKind::Foreign)))
      return true;
    if (Current.Kind == TermKind::Lane && From.Kind == SourceKind::Uniform && !namesNearPlane(From.Name) &&
        !namesFarPlane(From.Name))
      Coefficients.insert(Next);
    Divides |= Current.Kind == TermKind::Div && !Values.constant(Values.operand(Next, 1));
    llvm::append_range(Pending, Values.operands(Next).drop_front(Current.Kind == TermKind::Choice));
  }
  return Divides && Coefficients.size() >= 2;
}

void Solution::collectChanges(const Speller &Words, const Links &Linked) {
  std::set<Place> Seen;
  std::map<Span, size_t> ByConsumer;
  // Users come first, so that the change to an operand can join theirs.
  for (const auto &[Id, Planned] : llvm::reverse(Plan.Actions)) {
    const Node At = Values[Id].Origin;
    if (!At || !Seen.insert(placeOf(Values[Id])).second)
      continue;
    Change Found{Id, Planned, At, Words.spell(Id)};
    if (Found.Spelled.Confidence == Fix::None || Found.Spelled.ChangesResult)
      Unchecked.insert(placeOf(Values[Id]));
    const Source &From = Values.Sources[Planned.Why.From];
    if (Planned.Why.From && From.Trust == Fix::Review)
      join(Found.Spelled,
           {{},
            Fix::Review,
            Planned.Core == Step::Keep
                ? "it is right as it is if `" + std::string(From.Name) +
                      "` is taken from the projection matrix"
                : "revz could not establish that `" + std::string(From.Name) + "` has to do with depth"});
    if (mayFollowProjection(Values, Id, Planned))
      join(Found.Spelled,
           {{},
            Fix::Review,
            "it is right only if this value does not come from a projection, which is mirrored already"});
    const bool NeedsRange = Planned.Why.Kind == Use::Position || Planned.Why.Kind == Use::Unprojection;
    if (NeedsRange && Planned.From == Form::Plain && Values.strip(Planned.Why.W) != Values.strip(Id) &&
        Values.constant(Id) != 1.0 && Linked.apiOf(Values.unitOf(Id)) == ApiFamily::Mixed)
      join(Found.Spelled,
           {{},
            Fix::Review,
            "the project has OpenGL and another API, and this takes clip z to run from 0 to 1 here"});
    if (Planned.Why.IsGuess)
      join(Found.Spelled, {{},
                           Fix::Review,
                           "this texel is used as depth on another path, and is taken to be depth here too"});
    if (Planned.Why.Kind == Use::Escape)
      join(Found.Spelled, {{},
                           Fix::Review,
                           "`" + std::string(Planned.Why.At->Name) +
                               "` is not in view, and is taken to expect forward depth"});

    const Node Consumer = Values[Planned.Why.Consumer].Origin;
    const bool HasUser = Planned.Why.Kind == Use::Comparison || Planned.Why.Kind == Use::Reduction;
    const Span Key = HasUser && Consumer ? Consumer.token() : At.has(Inexact) ? At.token() : At.span();
    if (const auto User = ByConsumer.find(Key); User != ByConsumer.end()) {
      join(Changes[User->second].Spelled, Found.Spelled);
      if (statementOf(At) == statementOf(Changes[User->second].At))
        continue;
    } else if (!HasUser || Consumer == At) {
      ByConsumer[Key] = Changes.size();
    }
    Changes.push_back(std::move(Found));
  }
  llvm::erase_if(Changes, [](const Change &Each) {
    return Each.Spelled.Edits.empty() && Each.Spelled.Confidence == Fix::Exact;
  });
}

} // namespace revz
