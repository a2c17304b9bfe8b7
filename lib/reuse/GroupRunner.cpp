#include "lib/reuse/GroupRunner.h"

#include "rules/values/ValueRules.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

GroupResult GroupRunner::runOn(const UnitList &Units, const ShaderTies &Outside, const KnownBindings &Bound) {
  const auto Files = std::make_shared<RecordingSources>(Whole.Files);
  const auto Code = std::make_shared<Program>(Whole.Code);
  const auto Linked = std::make_shared<Links>(*Code, Whole.Linked, Bound);
  const auto Run = std::make_shared<Analysis>(
      Analysis{Whole.Mode, Whole.Settings, *Files, *Code, *Linked, Whole.ParseEdited, Units, Outside.Common});
  Memory.insert(Memory.end(), {Files, Code, Linked, Run});

  GroupResult Result;
  {
    // The solver reads every shader, so its ties stand in for that part of its footprint.
    std::optional<ReadLog> Log;
    if (Records)
      Log.emplace(Code->units(), !Group.SolvesShaders);
    Group.Find(*Run);
    if (Log)
      Result.Read.add(*Log);
  }
  if (Records && Group.SolvesShaders) {
    Result.Ties = tiesOf(Run->shared<SolvedValues>(), Units, Outside.Sensitive);
    Result.Bound = Linked->knownBindings();
  }
  Result.Sites = std::move(Run->Sites);
  Result.Gaps = std::move(Run->Gaps);
  Result.Cameras = std::move(Run->Cameras);
  Result.Texts = Files->dependencies();
  return Result;
}

/// Moves the places in Found, if all of them can be moved.
static bool keep(GroupResult &Found, const Shifts &Moved) {
  auto Copy = std::tuple(Found.Sites, Found.Gaps, Found.Cameras);
  const auto MoveAll = [&](auto &Results) {
    return llvm::all_of(Results, [&](auto &Each) { return Moved.apply(Each); });
  };
  if (!std::apply([&](auto &...Lists) { return (MoveAll(Lists) && ...); }, Copy))
    return false;
  std::tie(Found.Sites, Found.Gaps, Found.Cameras) = std::move(Copy);
  return true;
}

GroupResult GroupRunner::update(GroupResult Earlier, const Difference &Changes) {
  if (Earlier.Read.meets(Changes.OnHost) || (!Group.SolvesShaders && Earlier.Read.meets(Changes.InShaders)) ||
      !llvm::all_of(Earlier.Bound, [&](auto &Known) { return Changes.Moved.apply(Known.second.Why); }))
    return run();
  Earlier.Read.add(Changes.Premises.Facts);
  if ((!Group.SolvesShaders || Changes.InShaders.empty()) && Earlier.Texts.holdIn(Whole.Files) &&
      keep(Earlier, Changes.Moved))
    return Earlier;
  if (!Group.SolvesShaders)
    return run();
  if (solveEditedShaders(Earlier, Changes))
    return Earlier;
  GroupResult Again = runOn(Group.Units, {}, Earlier.Bound);
  Again.Read.add(Earlier.Read.Facts);
  return Again;
}

} // namespace revz
