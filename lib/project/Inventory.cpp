#include "lib/project/Inventory.h"

#include "lib/project/Lanes.h"
#include "lib/project/ProjectSources.h"
#include "lib/project/Wire.h"
#include "lib/source/Hash.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

const Inventory::File *Inventory::find(const std::string &Path) const {
  const auto Found = std::ranges::lower_bound(Files, Path, {}, &File::Path);
  return Found != Files.end() && Found->Path == Path ? &*Found : nullptr;
}

static uint64_t digestOf(const Listing &Listed) {
  uint64_t Digest = hashOf(wire::Writer::of(Listed.Files, Listed.Vendored));
  for (const auto &[Link, Target] : Listed.Links)
    Digest = hashOf(Digest, Link, Target);
  return Digest;
}

static void examine(Inventory::File &Own, const Inventory::File *Known, ProjectSources &Files) {
  const uint64_t Stamp = Files.tree().stampOf(Own.Path);
  if (Known && Stamp && Stamp == Known->Stamp) {
    Own = *Known;
    return;
  }
  const SourceFile &Read = *Files.read(Own.Path);
  const bool IsOversized = Files.isOversized(Own.Path);
  if (Known && Known->Digest == Read.digest() && Known->IsOversized == IsOversized)
    Own = *Known;
  else
    Own = {.Path = Own.Path,
           .Digest = Read.digest(),
           .Size = static_cast<uint32_t>(Read.text().size()),
           .Kind = kindOf(Read),
           .IsMarked = llvm::StringRef(Read.text()).contains("revz:"),
           .IsOversized = IsOversized};
  if (Stamp)
    Own.Stamp = Stamp;
}

Inventory takeInventory(ProjectSources &Files, const Inventory &Earlier, unsigned Lanes) {
  Inventory Taken{digestOf(Files.listing())};
  if (Taken.Listing == Earlier.Listing)
    for (const Inventory::File &Known : Earlier.Files)
      Taken.Files.push_back({Known.Path});
  else
    for (const std::string &Path : Files.paths())
      if (mayBeSource(Path))
        Taken.Files.push_back({Path});
  shareOut(Taken.Files.size(), Lanes,
           [&](size_t At, unsigned) { examine(Taken.Files[At], Earlier.find(Taken.Files[At].Path), Files); });
  for (const Inventory::File &Each : Taken.Files)
    Files.vouchFor(Each.Path, Each.Digest);
  return Taken;
}

} // namespace revz
