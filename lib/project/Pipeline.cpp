#include "lib/project/Pipeline.h"

#include "lib/links/ShaderTraits.h"
#include "lib/project/EditedSources.h"
#include "lib/project/Lanes.h"
#include "lib/source/Hash.h"
#include "lib/source/Paths.h"

#include <algorithm>
#include <llvm/ADT/STLExtras.h>

namespace revz {

template <typename T> static void moveTo(std::vector<T> &Target, std::vector<T> &More) {
  std::ranges::move(More, std::back_inserter(Target));
}

static void sortGaps(std::vector<Gap> &Gaps) {
  const auto Key = [](const Gap &Each) { return std::tie(Each.Where, Each.Reason); };
  std::ranges::sort(Gaps, {}, Key);
  const auto Repeats = std::ranges::unique(Gaps, {}, Key);
  Gaps.erase(Repeats.begin(), Repeats.end());
}

Pipeline::Pipeline(const Input &Given, Inventory &Current, const Inventory &Earlier)
    : In(Given), Current(Current), Earlier(Earlier), Lanes(laneCountFor(In.Options.Jobs)) {}

ParseOrder Pipeline::orderFor(const std::string &Path, uint64_t Digest, uint32_t Size) const {
  ParseTask Job{.Path = Path};
  if (isHostPath(Path))
    Job.Defines = In.Build.definesOf(Path);
  llvm::append_range(Job.Defines, In.Settings.Defines);
  return {std::move(Job), Digest, Size};
}

void Pipeline::parse(const Progress &Report) {
  std::vector<Inventory::File *> Sources;
  std::vector<ParseOrder> Orders;
  llvm::StringSet<> Unchanged;
  for (Inventory::File &Each : Current.Files) {
    if (const Inventory::File *Then = Earlier.find(Each.Path); Then && Then->Digest == Each.Digest)
      Unchanged.insert(Each.Path);
    if (Each.Kind == FileKind::Other)
      continue;
    ++(Each.Kind == FileKind::Host ? Result.HostFiles : Result.ShaderFiles);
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
  for (const auto &[Source, Given] : llvm::zip(Sources, Results)) {
    const size_t FirstUnit = Units.size();
    moveTo(Units, Given.Code.Units);
    moveTo(Result.Gaps, Given.Code.Gaps);
    if (Given.Failed)
      Result.Failed.push_back(Source->Path);
    Source->Parse = Given.Identity;
    const Inventory::File *Known = Earlier.find(Source->Path);
    if (!Known)
      EarlierUnits.reset();
    else if (EarlierUnits && Known->Parse != Given.Identity)
      recall(*Known, FirstUnit);
  }
  In.Parsers.save(/*IsWholeProject=*/true);
}

/// Pairs the units from FirstUnit on with those that their file had before.
void Pipeline::recall(const Inventory::File &Known, size_t FirstUnit) {
  ParseOrder Order = orderFor(Known.Path, Known.Digest, Known.Size);
  Order.Resolved = Known.Parse;
  std::optional<ParsedFile> Before = In.Parsers.recall(Order);
  if (!Before || FirstUnit + Before->Code.Units.size() != Units.size())
    return EarlierUnits.reset();
  for (Unit &Each : Before->Code.Units)
    EarlierUnits->emplace(FirstUnit++, std::move(Each));
}

std::vector<Unit> Pipeline::parseEdited(const std::vector<Edit> &Edits) {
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

std::optional<Difference> Pipeline::differenceFrom(const Snapshot &Known, const Program &Code) const {
  if (!EarlierUnits)
    return std::nullopt;
  Difference Changes;
  if (EarlierUnits->empty())
    return Changes;
  // Code can be followed to its new place only in a file that has units of its own.
  if (!Known.Beside.holdIn(In.Files))
    return std::nullopt;
  for (const Inventory::File &Each : Current.Files) {
    if (const Inventory::File *Then = Earlier.find(Each.Path); Then && Then->Digest == Each.Digest)
      continue;
    if (Each.Kind == FileKind::Other)
      return std::nullopt;
    Changes.Moved.addFile(Each.Path);
  }
  for (const auto &[At, Old] : *EarlierUnits) {
    if (Old.isShader() && !haveSameTraits(Old, Units[At]))
      return std::nullopt;
    Changes.add(Old, Units[At], Code);
  }
  return Changes;
}

void Pipeline::runGroups(Analysis &Whole, Snapshot &Known) {
  const std::vector<RuleGroup> Groups = ruleGroupsFor(Whole.Code);
  // An edit is spelled from the text as it is now, so a run that offers edits keeps nothing.
  const bool Records = In.Options.UseCache && !In.Settings.OffersEdits;
  uint64_t Layout = Records ? Whole.Linked.digest() : 0;
  for (const RuleGroup &Group : Groups)
    for (const Unit *Each : Group.Units)
      Layout = hashOf(Layout, Each - Units.data());
  const std::optional<Difference> Changes = Records && std::exchange(Known.Layout, Layout) == Layout
                                                ? differenceFrom(Known, Program(Whole.Code))
                                                : std::nullopt;

  // Freeing what the rules have memoized takes a tenth of their time, so the last run's is left to the exit.
  static auto &Runners = *new std::deque<GroupRunner>;
  Runners.clear();
  for (const RuleGroup &Group : Groups)
    Runners.emplace_back(Whole, Group, Records);
  Known.Groups.resize(Groups.size());
  shareOut(Groups.size(), Lanes, [&](size_t At, unsigned) {
    Known.Groups[At] =
        Changes ? Runners[At].update(std::move(Known.Groups[At]), *Changes) : Runners[At].run();
  });
  for (const auto &[Runner, Found] : llvm::zip(Runners, Known.Groups)) {
    Result.Spent.Groups += Runner.hasRun();
    Result.Spent.Shaders += Runner.shadersSolved();
    llvm::append_range(Whole.Sites, Found.Sites);
    llvm::append_range(Whole.Gaps, Found.Gaps);
    llvm::append_range(Whole.Cameras, Found.Cameras);
  }
  if (!Records)
    Known = {};
}

Dependencies Pipeline::readBeside() const {
  Dependencies Used;
  for (const auto &[Path, File] : In.Files.loaded())
    if (!Current.find(Path))
      Used.Read.push_back({Path, File.digest()});
  for (const auto &[Spelling, Texts] : In.Files.libraries())
    Used.Libraries.emplace_back(Spelling, digestOf(Texts));
  return Used;
}

void Pipeline::sumUp() {
  const auto NoteOversized = [&](const std::string &Path) {
    Result.Failed.push_back(Path);
    Result.Gaps.push_back({{Path},
                           "the file is larger than " + std::to_string(MaxFileMebibytes) +
                               " MiB; if it holds no depth logic, add it to `exclude` in .revz.toml"});
  };
  for (const Inventory::File &Each : Current.Files) {
    if (Each.IsOversized)
      NoteOversized(Each.Path);
    if (Each.IsMarked && (Each.Kind != FileKind::Other || extensionOf(Each.Path) == "cs"))
      Result.Marked.push_back(Each.Path);
  }
  for (const auto &[Path, File] : In.Files.loaded()) {
    if (Current.find(Path))
      continue;
    if (In.Files.isOversized(Path))
      NoteOversized(Path);
    if (extensionOf(Path) == "werl" && File.text().find("revz:") != std::string::npos)
      Result.Marked.push_back(Path);
  }
  std::ranges::sort(Result.Failed);
  std::ranges::sort(Result.Marked);
  sortGaps(Result.Gaps);
  Result.Vendored = In.Files.listing().Vendored;
  if (In.Settings.OffersEdits)
    Result.Shaders = shaderIncludesOf(Units);
}

void Pipeline::inspect(const std::function<void(Analysis &)> &Use) {
  const Program Code(Units, /*IndexesAhead=*/Lanes > 1);
  const Links Linked(Code, In.Files);
  Analysis Whole{In.Mode, In.Settings, In.Files,
                 Code,    Linked,      [this](const std::vector<Edit> &Edits) { return parseEdited(Edits); }};
  Use(Whole);
}

Outcome Pipeline::analyze(Snapshot &Known) {
  inspect([&](Analysis &Whole) {
    Whole.Gaps = std::move(Result.Gaps);
    runGroups(Whole, Known);
    runLastRules(Whole);
    Result.Chosen = selectSites(Whole);
    Result.Sites = std::move(Whole.Sites);
    Result.Gaps = std::move(Whole.Gaps);
    Result.Cameras = std::move(Whole.Cameras);
  });
  Known.Beside = readBeside();
  sumUp();
  return std::move(Result);
}

} // namespace revz
