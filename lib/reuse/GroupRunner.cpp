#include "lib/reuse/GroupRunner.h"

#include "rules/values/ValueRules.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

GroupResult GroupRunner::runOn(const UnitList &Units, const ShaderTies &Outside, const KnownBindings &Bound) {
  const auto Files = std::make_shared<RecordingSources>(Whole.Files);
  const auto Code = std::make_shared<Program>(Whole.Code);
  const auto Transcribed = Records && Group.SolvesShaders
                               ? std::make_shared<TranscribedLinks>(*Code, Whole.Linked, Bound)
                               : nullptr;
  const auto Linked = Transcribed ? Transcribed : std::make_shared<Links>(*Code, Whole.Linked);
  const auto Run = std::make_shared<Analysis>(
      Analysis{Whole.Mode, Whole.Settings, *Files, *Code, *Linked, Whole.ParseEdited, Units, Outside.Common});
  Memory.insert(Memory.end(), {Files, Code, Linked, Run});
  HasRun = true;
  ShadersSolved += Group.SolvesShaders ? llvm::count_if(Units, std::mem_fn(&Unit::isShader)) : 0;

  GroupResult Result;
  if (Records) {
    // The solver reads every shader, so its ties stand in for that part of its footprint.
    ReadLog Log(Code->units(), /*HearsShaders=*/!Group.SolvesShaders);
    const auto Hearing = Log.listen();
    Group.Find(*Run);
    Result.Read.add(Log);
  } else {
    Group.Find(*Run);
  }
  if (Transcribed) {
    Result.Ties = tiesOf(Run->shared<SolvedValues>(), Units, Outside.Sensitive);
    Result.Asked = Transcribed->transcript();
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

/// Brings the transcript up to date, less the questions about code that has changed.
bool GroupRunner::getsSameAnswers(Transcript &Earlier, const Difference &Changes) {
  bool IsAboutChangedHost = false;
  std::erase_if(Earlier.Answers, [&](const auto &Asked) {
    const Unit &Code = Whole.Code.units()[Asked.first.UnitIndex];
    const bool IsVoid = Asked.first.NodeId && Changes.Edited.contains(&Code);
    IsAboutChangedHost |= IsVoid && !Code.isShader();
    return IsVoid;
  });
  KnownBindings Moved;
  for (auto &[Key, Known] : Earlier.Bound)
    if (Changes.Moved.apply(Known.Why))
      Moved.emplace(Key, std::move(Known));
  const bool AllMoved = std::exchange(Earlier.Bound, Moved).size() == Moved.size();
  if (IsAboutChangedHost || (AllMoved && !Earlier.Read.meets(Changes.OnHost))) {
    Earlier.Read.add(Changes.Premises.Facts);
    return !IsAboutChangedHost;
  }
  const auto Linked = std::make_shared<TranscribedLinks>(Whole.Code, Whole.Linked, KnownBindings());
  Memory.push_back(Linked);
  for (const auto &Asked : Earlier.Answers)
    Linked->ask(Asked.first);
  const Transcript Old = std::exchange(Earlier, Linked->transcript());
  return Old.Answers == Earlier.Answers && llvm::all_of(Earlier.Bound, [&](const auto &Now) {
           const auto Then = Old.Bound.find(Now.first);
           return Then == Old.Bound.end() || Then->second.Why.Where == Now.second.Why.Where;
         });
}

GroupResult GroupRunner::update(GroupResult Earlier, const Difference &Changes) {
  if (Earlier.Read.meets(Changes.OnHost) || (!Group.SolvesShaders && Earlier.Read.meets(Changes.InShaders)) ||
      (Group.SolvesShaders && !getsSameAnswers(Earlier.Asked, Changes)))
    return run();
  Earlier.Read.add(Changes.Premises.Facts);
  if ((!Group.SolvesShaders || Changes.InShaders.empty()) && Earlier.Texts.holdIn(Whole.Files) &&
      keep(Earlier, Changes.Moved))
    return Earlier;
  if (!Group.SolvesShaders)
    return run();
  if (solveEditedShaders(Earlier, Changes))
    return Earlier;
  GroupResult Again = runOn(Group.Units, {}, Earlier.Asked.Bound);
  Again.Asked.Read.add(Earlier.Asked.Read.Facts);
  return Again;
}

} // namespace revz
