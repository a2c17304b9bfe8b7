#include "lib/project/Pipeline.h"

#include "lib/links/ShaderTraits.h"
#include "lib/project/Lanes.h"
#include "lib/source/Hash.h"

#include <deque>
#include <llvm/ADT/STLExtras.h>

namespace revz {

Pipeline::Pipeline(const RunInput &Given, Inventory &Current, const Inventory &Earlier,
                   const Progress &Report)
    : In(Given), Current(Current), Earlier(Earlier), Lanes(laneCountFor(In.Options.Jobs)),
      Graph(In, Current, Earlier, Report) {}

std::optional<Difference> Pipeline::differenceFrom(const Snapshot &Known, const Program &Code) const {
  if (!Graph.EarlierUnits)
    return std::nullopt;
  Difference Changes;
  if (Graph.EarlierUnits->empty())
    return Changes;
  // Code can be followed to its new place only in a file that has units of its own.
  if (!Known.Beside.holdIn(In.Files))
    return std::nullopt;
  for (const Inventory::File &Each : Current.Files) {
    if (Earlier.holds(Each))
      continue;
    if (Each.Kind == FileKind::Other)
      return std::nullopt;
    Changes.Moved.addFile(Each.Path);
  }
  for (const auto &[At, Old] : *Graph.EarlierUnits) {
    if (Old.isShader() && !haveSameTraits(Old, Graph.Units[At]))
      return std::nullopt;
    Changes.add(Old, Graph.Units[At], Code);
  }
  return Changes;
}

Effort Pipeline::runGroups(Analysis &Whole, Snapshot &Known) {
  const std::vector<RuleGroup> Groups = ruleGroupsFor(Whole.Code);
  // An edit is spelled from the text as it is now, so a run that offers edits keeps nothing.
  const bool Records = In.Options.UseCache && !In.Settings.OffersEdits;
  uint64_t Layout = Records ? Whole.Linked.digest() : 0;
  for (const RuleGroup &Group : Groups)
    for (const Unit *Each : Group.Units)
      Layout = hashOf(Layout, Each - Graph.Units.data());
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
  Effort Spent;
  for (const auto &[Runner, Found] : llvm::zip(Runners, Known.Groups)) {
    Spent.Groups += Runner.hasRun();
    Spent.Shaders += Runner.shadersSolved();
    llvm::append_range(Whole.Sites, Found.Sites);
    llvm::append_range(Whole.Gaps, Found.Gaps);
    llvm::append_range(Whole.Cameras, Found.Cameras);
  }
  if (!Records)
    Known = {};
  return Spent;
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

void Pipeline::inspect(const std::function<void(Analysis &)> &Use) {
  const Program Code(Graph.Units, /*IndexesAhead=*/Lanes > 1);
  const Links Linked(Code, In.Files);
  Analysis Whole{In.Mode,  In.Settings,
                 In.Files, Code,
                 Linked,   [this](const std::vector<Edit> &Edits) { return Graph.parseEdited(Edits); }};
  Use(Whole);
}

Outcome Pipeline::analyze(Snapshot &Known) {
  Outcome Result;
  inspect([&](Analysis &Whole) {
    Whole.Gaps = std::move(Graph.Gaps);
    Result.Spent = runGroups(Whole, Known);
    runLastRules(Whole);
    Result.Chosen = selectSites(Whole);
    Result.Sites = std::move(Whole.Sites);
    Result.Gaps = std::move(Whole.Gaps);
    Result.Cameras = std::move(Whole.Cameras);
  });
  Known.Beside = readBeside();
  Result.Failed = std::move(Graph.Failed);
  describeFiles(Current, In.Files, Result);
  if (In.Settings.OffersEdits)
    Result.Shaders = shaderIncludesOf(Graph.Units);
  return Result;
}

} // namespace revz
