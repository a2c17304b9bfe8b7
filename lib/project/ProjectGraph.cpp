#include "lib/project/ProjectGraph.h"

#include "lib/project/EditedSources.h"
#include "lib/source/Paths.h"

#include <algorithm>
#include <llvm/ADT/STLExtras.h>

namespace revz {

template <typename T> static void moveTo(std::vector<T> &Target, std::vector<T> &More) {
  std::ranges::move(More, std::back_inserter(Target));
}

ParseOrder ProjectGraph::orderFor(const std::string &Path, uint64_t Digest, uint32_t Size) const {
  ParseTask Job{.Path = Path};
  if (isHostPath(Path))
    Job.Defines = In.Build.definesOf(Path);
  llvm::append_range(Job.Defines, In.Settings.Defines);
  return {std::move(Job), Digest, Size};
}

ProjectGraph::ProjectGraph(const RunInput &Given, Inventory &Current, const Inventory &Earlier,
                           const Progress &Report)
    : In(Given) {
  std::vector<Inventory::File *> Sources;
  std::vector<ParseOrder> Orders;
  llvm::StringSet<> Unchanged;
  for (Inventory::File &Each : Current.Files) {
    if (Earlier.holds(Each))
      Unchanged.insert(Each.Path);
    if (Each.Kind == FileKind::Other)
      continue;
    Sources.push_back(&Each);
    Orders.push_back(orderFor(Each.Path, Each.Digest, Each.Size));
    Orders.back().IsShader = Each.Kind == FileKind::Shader;
    Orders.back().Resolved = Current.Listing == Earlier.Listing ? Each.Parse : 0;
  }
  In.Parsers.openBundle(wire::Writer::of(In.Root, In.Settings.Defines));
  std::vector<ParsedFile> Results = In.Parsers.parse(std::move(Orders), In.Files, Unchanged, Report);
  if (!In.Settings.OffersEdits)
    In.Parsers.dismiss();

  if (!Earlier.Files.empty())
    EarlierUnits.emplace();
  for (const auto &[Source, Parse] : llvm::zip(Sources, Results)) {
    const size_t FirstUnit = Units.size();
    moveTo(Units, Parse.Code.Units);
    moveTo(Gaps, Parse.Code.Gaps);
    if (Parse.Failed)
      Failed.push_back(Source->Path);
    Source->Parse = Parse.Identity;
    const Inventory::File *Known = Earlier.find(Source->Path);
    if (!Known)
      EarlierUnits.reset();
    else if (EarlierUnits && Known->Parse != Parse.Identity)
      recall(*Known, FirstUnit);
  }
  In.Parsers.save(/*IsWholeProject=*/true);
}

/// Pairs the units from FirstUnit on with those that their file had before.
void ProjectGraph::recall(const Inventory::File &Known, size_t FirstUnit) {
  ParseOrder Order = orderFor(Known.Path, Known.Digest, Known.Size);
  Order.Resolved = Known.Parse;
  std::optional<ParsedFile> Before = In.Parsers.recall(Order);
  if (!Before || FirstUnit + Before->Code.Units.size() != Units.size())
    return EarlierUnits.reset();
  for (Unit &Each : Before->Code.Units)
    EarlierUnits->emplace(FirstUnit++, std::move(Each));
}

std::vector<Unit> ProjectGraph::parseEdited(const std::vector<Edit> &Edits) {
  EditedSources Edited(Edits, In.Files);
  std::vector<ParseOrder> Orders;
  for (const std::string &Path : filesToParseAgain(Edits, Units))
    Orders.push_back(orderFor(Path, Edited.digestOf(Path), Edited.read(Path)->text().size()));
  const std::lock_guard Lock(ParsingEdited);
  std::vector<Unit> Changed;
  for (ParsedFile &Again : In.Parsers.parse(std::move(Orders), Edited))
    moveTo(Changed, Again.Code.Units);
  In.Parsers.save(/*IsWholeProject=*/false);
  return Changed;
}

} // namespace revz
