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

/// A function that no shader reaches is solved by itself, so a shader may gain callees but not lose any.
bool actsAlike(const ShaderTies::File &Old, const ShaderTies::File &New) {
  return Old.Effects != 0 && Old.Effects == New.Effects && Old.Joined == New.Joined &&
         std::ranges::includes(New.Callees, Old.Callees);
}

bool drawsOn(Site &Found, const Paths &Edited) {
  bool Draws = false;
  eachSpan(Found, [&](const Span &Where) { Draws |= Edited.contains(Where.Path); });
  return Draws;
}

/// Takes the sites in the edited files from Again. Elsewhere, the two must agree on what those files cause.
bool replaceSites(std::vector<Site> &Sites, std::vector<Site> &Again, const Paths &Edited,
                  const Shifts &Moved) {
  const auto IsInside = [&](const Site &Found) { return Edited.contains(Found.Where.Path); };
  const auto TwinIn = [](std::vector<Site> &Others, const Site &Found) {
    return llvm::find_if(Others, [&](const Site &Other) {
      return Other.Where == Found.Where && Other.Rule == Found.Rule && Other.Message == Found.Message;
    });
  };
  std::erase_if(Sites, IsInside);
  for (Site &Found : Sites) {
    if (!drawsOn(Found, Edited)) {
      if (!Moved.apply(Found))
        return false;
    } else if (const auto Twin = TwinIn(Again, Found); Twin != Again.end()) {
      Found = *Twin;
    } else {
      return false;
    }
  }
  for (Site &Found : Again)
    if (IsInside(Found))
      Sites.push_back(std::move(Found));
    else if (drawsOn(Found, Edited) && TwinIn(Sites, Found) == Sites.end())
      return false;
  return true;
}

} // namespace

bool GroupRunner::solveEditedShaders(GroupResult &Earlier, const Difference &Changes) {
  ShaderTies &Ties = Earlier.Ties;
  const Paths Edited = closureOf(Changes.Shaders, Ties, &ShaderTies::File::Joined);
  const auto IsEdited = [&](const std::string &Path) { return Edited.contains(Path); };
  std::erase_if(Earlier.Texts.Digests, [&](const auto &Read) { return IsEdited(Read.first); });
  if (Edited.empty() || Ties.Files.empty() || !standAlone(Edited, Group.Units) ||
      !Earlier.Texts.holdIn(Whole.Files))
    return false;

  const Paths InView =
      neighboursOf(closureOf(Edited, Ties, &ShaderTies::File::Witnesses), Ties, &ShaderTies::File::Partners);
  UnitList Units = Group.Units;
  std::erase_if(Units, [&](const Unit *Each) {
    return !Each->isShader() || !InView.contains(std::string(Each->path()));
  });
  GroupResult Again = runOn(Units, Ties, Earlier.Bound);
  for (const std::string &Path : Edited) {
    if (!Again.Ties.Files.contains(Path) || !actsAlike(Ties.Files[Path], Again.Ties.Files[Path]))
      return false;
    Ties.Files[Path] = std::move(Again.Ties.Files[Path]);
  }
  if (!replaceSites(Earlier.Sites, Again.Sites, Edited, Changes.Moved) ||
      !llvm::all_of(Earlier.Gaps, [&](Gap &Each) { return Changes.Moved.apply(Each); }))
    return false;
  Earlier.Read.add(Again.Read.Facts);
  Earlier.Bound = std::move(Again.Bound);
  Earlier.Texts.add(Again.Texts);
  return true;
}

} // namespace revz
