#include "lib/values/Verify.h"

#include "lib/values/Sampler.h"
#include "lib/values/Trace.h"

#include <cmath>
#include <llvm/ADT/STLExtras.h>
#include <set>

namespace revz {

namespace {

constexpr uint64_t SamplePoints = 3;

using UnitKey = std::tuple<std::string_view, std::string_view, std::string_view, Stage>;
/// Overloads are told apart by their order.
using EntryKey = std::tuple<UnitKey, std::string_view, size_t>;

UnitKey keyOf(const Unit &Code) {
  return {Code.path(), Code.string(Code.info().Label), Code.string(Code.info().Variant),
          Code.info().ShaderStage};
}

EntryKey keyOf(const Entry &Start) {
  const Node Function = Start.Function;
  const std::vector<Node> Named = Function.unit().named(Function.text());
  return {keyOf(Function.unit()), Function.text(),
          llvm::count_if(Named, [&](Node Other) { return Other.is(Op::Function) && Other < Function; })};
}

/// Names each source by its entry, so that the evidence from the whole program can be found again.
using SourceKey = std::tuple<EntryKey, std::string_view, size_t>;

std::vector<SourceKey> keysOfSources(const Flow &Values) {
  std::vector<EntryKey> Entries;
  for (const Entry &Start : Values.Entries)
    Entries.push_back(keyOf(Start));
  std::vector<SourceKey> Keys(1);
  std::map<std::pair<uint32_t, std::string_view>, size_t> Counts;
  for (const Source &From : llvm::drop_begin(Values.Sources)) {
    const uint32_t EntryId = Values[From.First].EntryId;
    Keys.emplace_back(Entries[EntryId], From.Name,
                      From.Kind == SourceKind::Transform ? ++Counts[{EntryId, From.Name}] : From.Gathers);
  }
  return Keys;
}

/// The edited units and their pipelines, before or after the edits.
struct Version {
  Version(std::vector<Unit> Given, const std::map<UnitKey, const Unit *> &Originals, const Links &Linked)
      : Units(std::move(Given)), Code(Units) {
    std::map<const Unit *, const Unit *> Counterparts;
    UnitList All;
    for (const Unit &Each : Units)
      All.push_back(Counterparts[Originals.at(keyOf(Each))] = &Each);
    traceValues(
        Code, All,
        [&](const Unit &Shader) {
          std::vector<const Unit *> Partners;
          for (const Unit *Partner : Linked.pipelineOf(*Originals.at(keyOf(Shader))))
            if (Counterparts.contains(Partner))
              Partners.push_back(Counterparts[Partner]);
          return Partners;
        },
        Values);
    Sources = keysOfSources(Values);
    for (const Sink &Use : Values.Sinks)
      Sinks[Use.EntryId].push_back(&Use);
    for (const auto &[Id, Start] : llvm::enumerate(Values.Entries))
      Entries[keyOf(Start)] = Id;
  }

  std::vector<Unit> Units;
  Program Code;
  Flow Values;
  std::vector<SourceKey> Sources;
  std::map<EntryKey, uint32_t> Entries;
  std::map<uint32_t, std::vector<const Sink *>> Sinks;
};

class Verifier {
public:
  Verifier(const Solution &Solved, const Links &Linked, Version &Old, Version &New)
      : Linked(Linked), Old(Old), New(New), InView(Old.Sources.begin(), Old.Sources.end()) {
    const std::vector<SourceKey> Keys = keysOfSources(Solved.Values);
    for (const auto &[Key, From] : llvm::zip(Keys, Solved.Values.Sources))
      if (From.matters() || From.AdaptingLanes)
        Roles.emplace(Key, &From);
  }

  /// False only if the two versions are seen to differ.
  bool agrees(const Entry &Start) const;

private:
  Sampler samplerFor(const Version &Of, uint64_t Seed) const;

  const Links &Linked;
  Version &Old, &New;
  std::set<SourceKey> InView;
  std::map<SourceKey, const Source *> Roles;
};

} // namespace

Sampler Verifier::samplerFor(const Version &Of, uint64_t Seed) const {
  return {Of.Values, Seed,
          [this, &Of](SourceId Id) {
            return Roles.contains(Of.Sources[Id]) ? Roles.at(Of.Sources[Id]) : nullptr;
          },
          &Of == &New};
}

/// Whether one lane of a sink went from Before to After as its kind demands.
static bool isFaithful(const Sink &Use, size_t Lane, double Before, double After, double W, ClipRange Range) {
  const auto Is = [&](double Expected) {
    return std::abs(After - Expected) <= 1e-5 * std::max({1.0, std::abs(Expected), std::abs(Before)});
  };
  if (!std::isfinite(Before) || !std::isfinite(W))
    return true;
  if (Use.Kind == SinkKind::Position)
    return Is(Lane == 2 ? (W - Before) / (Range == ClipRange::MinusOneToOne ? 2 : 1) : Before);
  if (Use.Kind > SinkKind::Position)
    return Is(Lane == 0 ? W - Before : Before);
  // What is stored may be a copy of depth.
  return Is(Before) || (Use.Kind != SinkKind::Plain &&
                        (Is(1 - Before) || Is((1 - Before) / 2) || Is(W - Before) || Is((W - Before) / 2)));
}

bool Verifier::agrees(const Entry &Start) const {
  const EntryKey Key = keyOf(Start);
  if (!Old.Entries.contains(Key))
    return true;
  if (!New.Entries.contains(Key))
    return false;
  // With fewer files in view, host calls may resolve otherwise. The evidence then does not carry over.
  for (auto Role = Roles.lower_bound({Key, {}, 0}); Role != Roles.end() && std::get<0>(Role->first) == Key;
       ++Role)
    if (!InView.contains(Role->first))
      return true;

  const auto Outputs = [&](Version &Of) {
    std::vector<const Sink *> Kept = Of.Sinks[Of.Entries[Key]];
    llvm::erase_if(Kept,
                   [](const Sink *Use) { return Use->Name == "index" || Use->Kind == SinkKind::Varying; });
    return Kept;
  };
  const std::vector<const Sink *> Before = Outputs(Old), After = Outputs(New);
  const Unit &Code = Start.Function.unit();
  const bool MayStay = Linked.usesDepth(Code) == Answer::No;
  for (uint64_t Seed = 1; Seed <= SamplePoints && Before.size() == After.size(); ++Seed) {
    Sampler Forward = samplerFor(Old, Seed), Reversed = samplerFor(New, Seed);
    for (const auto &[First, Second] : llvm::zip(Before, After))
      for (size_t Lane = 0; Lane < std::min(First->Values.size(), Second->Values.size()); ++Lane) {
        const bool HasW = Lane + 1 < First->Values.size();
        const bool IsSkipped =
            First->Kind == SinkKind::Position &&
            (MayStay || Old.Values.strip(First->Values[0]) == Old.Values.strip(First->Values[3]));
        if (!IsSkipped &&
            !isFaithful(*First, Lane, Forward(First->Values[Lane]), Reversed(Second->Values[Lane]),
                        HasW ? Forward(First->Values[Lane + 1]) : 1, Linked.clipRangeOf(Code)))
          return false;
      }
  }
  return true;
}

void verifyChanges(Solution &Solved, const Program &Code, const Links &Linked,
                   const std::function<std::vector<Unit>(const std::vector<Edit> &)> &ParseEdited) {
  std::vector<Edit> Edits;
  for (const Change &Each : Solved.Changes)
    llvm::append_range(Edits, Each.Spelled.Edits);
  if (Edits.empty())
    return;
  std::map<UnitKey, const Unit *> Originals;
  for (const Unit &Each : Code.units())
    Originals.emplace(keyOf(Each), &Each);

  std::vector<Unit> Edited = ParseEdited(Edits);
  std::set<const Unit *> Broken;
  std::map<const Unit *, const Unit *> Replacements;
  for (const Unit &Each : Edited)
    if (const auto Found = Originals.find(keyOf(Each)); Found != Originals.end()) {
      Replacements[Found->second] = &Each;
      if (Found->second->info().Compiles && !Each.info().Compiles)
        Broken.insert(Found->second);
      for (const Unit *Partner :
           Each.isShader() ? Linked.pipelineOf(*Found->second) : std::vector<const Unit *>())
        Replacements.try_emplace(Partner, Partner);
    }
  std::vector<Unit> OldUnits, NewUnits;
  for (const auto &[Original, Replacement] : Replacements) {
    OldUnits.push_back(*Original);
    NewUnits.push_back(*Replacement);
  }
  Version Old(std::move(OldUnits), Originals, Linked), New(std::move(NewUnits), Originals, Linked);
  const Verifier Judge(Solved, Linked, Old, New);

  // Where a site is left for a person, or an edit is meant to change the result, the two must differ.
  std::map<uint32_t, bool> Verdicts;
  for (const auto &[Id, Planned] : Solved.Plan.Actions)
    if (Solved.Unchecked.contains(placeOf(Solved.Values[Id])))
      Verdicts[Solved.Values[Id].EntryId] = true;
  for (Change &Each : Solved.Changes) {
    const uint32_t EntryId = Solved.Values[Each.Term].EntryId;
    const Entry &Start = Solved.Values.Entries[EntryId];
    if (!Verdicts.contains(EntryId))
      Verdicts[EntryId] = Judge.agrees(Start);
    if (Broken.contains(&Start.Function.unit()))
      Each.Spelled = {{}, Fix::None, "the shader did not compile with the edits that revz tried"};
    else if (!Verdicts[EntryId])
      Each.Spelled = {{},
                      Fix::None,
                      "with the edits that revz tried, `" + std::string(Start.Function.text()) +
                          "` computed other values"};
  }
}

} // namespace revz
