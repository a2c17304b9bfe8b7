// Solves the shaders that have changed without the rest, and keeps that result if their ties are as before.
#include "lib/reuse/GroupRunner.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {
namespace {

using Paths = std::set<std::string>;
using Tie = Paths ShaderTies::File::*;

Paths neighboursOf(const Paths &Start, const ShaderTies &Ties, Tie Through) {
  Paths Found = Start;
  for (const std::string &Path : Start)
    if (const auto File = Ties.Files.find(Path); File != Ties.Files.end())
      Found.insert((File->second.*Through).begin(), (File->second.*Through).end());
  return Found;
}

Paths closureOf(const Paths &Start, const ShaderTies &Ties, Tie Through) {
  const Paths Wider = neighboursOf(Start, Ties, Through);
  return Wider.size() == Start.size() ? Start : closureOf(Wider, Ties, Through);
}

/// Whether all sites in these files come from their own shaders, by the general rules alone.
bool standAlone(const Paths &Edited, const UnitList &Units) {
  return llvm::none_of(Units, [&](const Unit *Each) {
    if (Edited.contains(std::string(Each->path())))
      return !Each->isShader() || Each->info().Engine != Dialect::Plain;
    return Each->isShader() && llvm::any_of(Each->root().children(Op::Include), [&](Node Include) {
             return Edited.contains(std::string(Include.detail()));
           });
  });
}

bool actsAlike(const ShaderTies &Before, const ShaderTies &After, const std::string &Path) {
  if (!Before.Files.contains(Path) || !After.Files.contains(Path))
    return false;
  const ShaderTies::File &Old = Before.Files.at(Path), &New = After.Files.at(Path);
  // A function that no shader reaches is solved by itself, so a shader may gain callees but not lose any.
  return Old.Effects != 0 && Old.Effects == New.Effects && Old.Joined == New.Joined &&
         std::ranges::includes(New.Callees, Old.Callees) &&
         std::ranges::includes(After.Reported, Old.Causes) &&
         std::ranges::includes(Before.Reported, New.Causes);
}

bool hasSameEvidence(const ShaderTies::File &Old, const ShaderTies::File &New, const Shifts &Moved) {
  return std::ranges::equal(Old.Evidence, New.Evidence,
                            [&](Span Then, const Span &Now) { return Moved.move(Then) && Then == Now; });
}

/// Brings the reasons for a site outside the edited files up to date.
bool refresh(Site &Found, const GroupResult &Again, const Paths &Edited, const ShaderTies &Before,
             const Shifts &Moved) {
  const uint64_t Identity = identityOf(Found);
  if (llvm::any_of(
          Edited, [&](const std::string &Path) { return Before.Files.at(Path).Causes.contains(Identity); })) {
    const auto Twin = llvm::find_if(Again.Sites, [&](const Site &Other) {
      return identityOf(Other) == Identity && Other.Message == Found.Message;
    });
    Found.Because.clear();
    if (Twin == Again.Sites.end() || !Moved.apply(Found))
      return false;
    Found.Because = Twin->Because;
    return true;
  }
  // It was found by following another shader, which may have taken its evidence from an edited one.
  return Moved.apply(Found) && llvm::all_of(Found.Because, [&](const Reason &Step) {
           return !Edited.contains(Step.Where.Path) ||
                  hasSameEvidence(Before.Files.at(Step.Where.Path), Again.Ties.Files.at(Step.Where.Path),
                                  Moved);
         });
}

} // namespace

bool GroupRunner::solveEditedShaders(GroupResult &Earlier, const Difference &Changes) {
  ShaderTies &Ties = Earlier.Ties;
  const Paths Edited = closureOf(Changes.Shaders, Ties, &ShaderTies::File::Joined);
  const auto IsEdited = [&](const std::string &Path) { return Edited.contains(Path); };
  std::erase_if(Earlier.Texts.Read, [&](const Dependencies::File &Read) { return IsEdited(Read.Path); });
  if (Edited.empty() || Ties.Files.empty() || !standAlone(Edited, Group.Units) ||
      !Earlier.Texts.holdIn(Whole.Files))
    return false;

  const Paths InView =
      neighboursOf(closureOf(Edited, Ties, &ShaderTies::File::Witnesses), Ties, &ShaderTies::File::Partners);
  UnitList Units = Group.Units;
  std::erase_if(Units, [&](const Unit *Each) {
    return !Each->isShader() || !InView.contains(std::string(Each->path()));
  });
  // The attempt may fail, and then all are solved after it.
  if (2 * Units.size() > Group.Units.size())
    return false;
  std::erase_if(Ties.Common.Agreed.Isolated, [&](const Span &Name) { return IsEdited(Name.Path); });
  std::erase_if(Ties.Common.Agreed.Unpromotable,
                [&](const auto &Value) { return IsEdited(Value.first.Path); });
  GroupResult Again = runOn(Units, Ties, Earlier.Asked.Bound);
  const auto IsInside = [&](const auto &Found) { return IsEdited(Found.Where.Path); };
  std::erase_if(Earlier.Sites, IsInside);
  if (!llvm::all_of(Edited, [&](const std::string &Path) { return actsAlike(Ties, Again.Ties, Path); }) ||
      !llvm::all_of(Earlier.Sites,
                    [&](Site &Found) { return refresh(Found, Again, Edited, Ties, Changes.Moved); }) ||
      !llvm::all_of(Earlier.Gaps, [&](Gap &Each) { return Changes.Moved.apply(Each); }))
    return false;

  llvm::copy_if(Again.Sites, std::back_inserter(Earlier.Sites), IsInside);
  for (const std::string &Path : Edited) {
    // Whose context a shared site was found in is settled by the whole project.
    ShaderTies::File &Own = Again.Ties.Files[Path];
    Own.Causes = std::move(Ties.Files[Path].Causes);
    Ties.Files[Path] = std::move(Own);
  }
  Earlier.Read.add(Again.Read.Facts);
  Earlier.Asked.add(std::move(Again.Asked));
  Earlier.Texts.add(Again.Texts);
  return true;
}

} // namespace revz
