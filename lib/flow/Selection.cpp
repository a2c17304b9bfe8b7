#include "lib/flow/Selection.h"

#include "lib/engines/Detection.h"
#include "lib/links/Switches.h"
#include "rules/Rules.h"

#include <llvm/ADT/STLExtras.h>
#include <set>

namespace revz {

namespace {

/// A site, and what its surroundings say about it.
struct Placed {
  const Site *Found = nullptr;
  std::set<unsigned> Programs;
  bool IsEngine = false;
  std::vector<Arm> Arms;
  const Arm *Switch = nullptr; ///< The arm of a flag for reversed depth that it is in.
  bool HasOppositeTwin = false;
};

struct Tally {
  int Forward = 0;
  int Reversed = 0;

  void add(Polarity Direction) {
    Forward += Direction == Polarity::Forward;
    Reversed += Direction == Polarity::Reversed;
  }
};

/// The polarities in one depth space of one program.
struct Census {
  Tally Projection, Clear, Compare, All;

  void add(const Site &Found) {
    All.add(Found.Direction);
    if (Found.Rule == "projection")
      Projection.add(Found.Direction);
    else if (Found.Rule == "clear-depth")
      Clear.add(Found.Direction);
    else if (Found.Rule == "compare-op")
      Compare.add(Found.Direction);
  }

  Standing standing() const {
    int Forward = 0, Reversed = 0, PartlyReversed = 0;
    for (const Tally &Each : {Projection, Clear, Compare}) {
      Forward += Each.Forward > Each.Reversed;
      Reversed += Each.Reversed > Each.Forward;
      PartlyReversed += Each.Reversed > 0;
    }
    if (Forward == 0 && Reversed > 0 && PartlyReversed >= 2)
      return Standing::Reversed;
    if (Reversed > 0 || (Forward == 0 && All.Reversed > 0))
      return Standing::Mixed;
    return All.Forward > 0 ? Standing::Forward : Standing::NoDepth;
  }

  /// A pass that is forward on purpose has a forward clear or compare of its own, and little that disagrees.
  bool isForwardPass() const {
    return Clear.Forward + Compare.Forward > 0 && All.Forward >= 3 * All.Reversed;
  }
};

class Selector {
public:
  explicit Selector(const Analysis &Run);
  Selection select() &&;

private:
  void place(const Site &Found);
  void findTwins();
  Standing standingOf(unsigned Program) const;
  Standing standingOfProject() const;
  bool keepsShadowForward(unsigned Program) const;
  void selectForCheck(const Placed &Each);
  void selectForMigrate(const Placed &Each);
  void listSwitch(const Placed &Each);
  void addForReview(Site Found, std::string_view Why);

  const Analysis &Run;
  EngineFolders Engines;
  std::unordered_map<std::string_view, std::vector<const Unit *>> UnitsAt;
  std::vector<Placed> Sites;
  std::map<unsigned, Census> Scene, Shadow;
  std::set<std::string> ListedFlags;
  Selection Result;
};

} // namespace

Selector::Selector(const Analysis &Run) : Run(Run), Engines(Run.Files.paths()) {
  for (const Unit &Code : Run.Code.units()) {
    UnitsAt[Code.path()].push_back(&Code);
    if (!Code.isShader())
      continue;
    for (const Node Declaration : Code.root())
      if (std::vector<const Unit *> &Units = UnitsAt[Declaration.path()];
          Units.empty() || Units.back() != &Code)
        Units.push_back(&Code);
  }
  for (const Site &Found : Run.Sites)
    place(Found);
  findTwins();
  for (const Placed &Each : Sites) {
    if (Each.IsEngine || Each.Switch || Each.HasOppositeTwin)
      continue;
    for (const unsigned Program : Each.Programs)
      (Each.Found->DepthSpace == Space::Shadow ? Shadow : Scene)[Program].add(*Each.Found);
  }
}

void Selector::place(const Site &Found) {
  const std::vector<const Unit *> &Units = UnitsAt[Found.Where.Path];
  const auto IgnoresDepth = [&](const Unit *Code) { return Run.Linked.usesDepth(*Code) == Answer::No; };
  if (!Units.empty() && llvm::all_of(Units, IgnoresDepth))
    return;
  Placed Each{.Found = &Found};
  // A file that is in no unit is an engine's asset.
  Each.IsEngine = Engines.engineAt(Found.Where.Path) != Dialect::Plain || Units.empty() ||
                  Units.front()->info().Engine != Dialect::Plain;
  for (const Unit *Code : Units) {
    for (const unsigned Program : Run.Linked.programsOf(*Code))
      Each.Programs.insert(Program);
    constexpr size_t MostVariants = 8;
    if (Each.Arms.empty() && (Units.size() <= MostVariants || Code == Units.front()))
      Each.Arms = armsAround(*Code, Found.Where);
  }
  if (Each.Programs.empty())
    Each.Programs.insert(0);
  Placed &Stored = Sites.emplace_back(std::move(Each));
  const auto Flagged = llvm::find_if(Stored.Arms, [](const Arm &Around) { return !Around.Flag.empty(); });
  Stored.Switch = Flagged == Stored.Arms.end() ? nullptr : &*Flagged;
}

/// Marks the sites for which another arm of the same conditional does the same thing the other way round.
void Selector::findTwins() {
  std::map<std::pair<Span, std::string_view>, std::vector<std::pair<Placed *, const Arm *>>> ByChoice;
  for (Placed &Each : Sites)
    if (Each.Found->Direction == Polarity::Forward || Each.Found->Direction == Polarity::Reversed)
      for (const Arm &Around : Each.Arms)
        ByChoice[{Around.Choice, Each.Found->Rule}].emplace_back(&Each, &Around);
  for (const auto &[Choice, Members] : ByChoice)
    for (const auto &[Each, Around] : Members)
      for (const auto &[Other, OtherArm] : Members)
        Each->HasOppositeTwin |= Around->IsFirst != OtherArm->IsFirst &&
                                 Each->Found->Direction != Other->Found->Direction &&
                                 (Around->Calls == OtherArm->Calls || !Around->Flag.empty());
}

Standing Selector::standingOf(unsigned Program) const {
  if (Run.Settings.Scene == Convention::Reversed)
    return Standing::Reversed;
  const auto Found = Scene.find(Program);
  return Found == Scene.end() ? Standing::NoDepth : Found->second.standing();
}

Standing Selector::standingOfProject() const {
  std::set<Standing> Seen;
  for (const auto &[Program, Count] : Scene)
    Seen.insert(standingOf(Program));
  Seen.erase(Standing::NoDepth);
  const bool HasEngine = llvm::any_of(Sites, [](const Placed &Each) { return Each.IsEngine; });
  if (HasEngine || Engines.engineAt("") != Dialect::Plain)
    return Standing::Engine;
  if (Run.Settings.Scene == Convention::Reversed)
    return Standing::Reversed;
  if (Seen.size() > 1)
    return Standing::Mixed;
  if (!Seen.empty())
    return *Seen.begin();
  return Sites.empty() ? Standing::NoDepth : Standing::Mixed;
}

bool Selector::keepsShadowForward(unsigned Program) const {
  if (Run.Settings.Shadow != Convention::Unknown)
    return Run.Settings.Shadow == Convention::Forward && standingOf(Program) == Standing::Reversed;
  const auto Found = Shadow.find(Program);
  return standingOf(Program) == Standing::Reversed && Found != Shadow.end() && Found->second.isForwardPass();
}

void Selector::addForReview(Site Found, std::string_view Why) {
  Found.Confidence = std::min(Found.Confidence, Fix::Review);
  Found.Advice = Why;
  Result.Sites.push_back(std::move(Found));
}

void Selector::selectForCheck(const Placed &Each) {
  const Site &Found = *Each.Found;
  if (Each.HasOppositeTwin || (Each.Switch && !Each.Switch->IsTakenWhenSet))
    return;
  const bool StaysForward =
      Found.DepthSpace == Space::Shadow && !Each.IsEngine &&
      llvm::any_of(Each.Programs, [&](unsigned Program) { return keepsShadowForward(Program); });
  Result.ShadowStaysForward |= StaysForward;
  const bool AwaitsMigration =
      !Each.IsEngine && Result.Project != Standing::Forward &&
      llvm::all_of(Each.Programs, [&](unsigned Program) { return standingOf(Program) == Standing::Forward; });
  if (Found.Direction == Polarity::Forward && AwaitsMigration) {
    addForReview(Found, "This program is forward throughout: move all of it with `revz migrate`.");
  } else if (Found.Direction == Polarity::Neither || Found.IsForwardAsset ||
             (Found.Direction == Polarity::Forward && !StaysForward)) {
    Result.Sites.push_back(Found);
  } else if (Found.Direction == Polarity::Reversed && StaysForward && !Each.Switch) {
    Site Stray = Found;
    Stray.Level = Severity::Warning;
    Stray.Message = "this is written for reversed depth, but the shadow maps are forward";
    addForReview(std::move(Stray), "Give all of the shadow code one convention.");
  }
}

/// Such code needs no edit, only its flag. That is listed once.
void Selector::listSwitch(const Placed &Each) {
  const std::string &Flag = Each.Switch->Flag;
  if (Each.IsEngine || !ListedFlags.insert(Flag).second)
    return;
  Result.Sites.push_back(
      {.Rule = Each.Found->Rule,
       .Where = Each.Found->Where,
       .Direction = Polarity::Unknown,
       .DepthSpace = Each.Found->DepthSpace,
       .Level = Severity::Warning,
       .Message = "this code serves both depth conventions, and `" + Flag + "` chooses one",
       .Advice = "Set `" + Flag + "` so that it chooses reversed depth."});
}

void Selector::selectForMigrate(const Placed &Each) {
  const Site &Found = *Each.Found;
  const size_t Done = llvm::count_if(
      Each.Programs, [&](unsigned Program) { return standingOf(Program) == Standing::Reversed; });
  const size_t ToDo = llvm::count_if(Each.Programs, [&](unsigned Program) {
    return standingOf(Program) == Standing::Forward || standingOf(Program) == Standing::Mixed;
  });
  if (Each.IsEngine)
    return selectForCheck(Each);
  // What a reversed program uses is right as it is, unless it is plainly forward and another program needs
  // it.
  if ((Done > 0 && (ToDo == 0 || Found.Direction != Polarity::Forward)) ||
      (Result.ShadowStaysForward && Found.DepthSpace == Space::Shadow))
    return;
  if (Each.Switch)
    return listSwitch(Each);
  if (Found.Direction == Polarity::Neither)
    Result.Sites.push_back(Found);
  else if (Done > 0)
    addForReview(Found, "A program that is already reversed uses this too: mirror it only for the others.");
  else if (Result.ShadowStaysForward && Found.DepthSpace == Space::Both)
    addForReview(Found, "The shadow pass uses this too: give it a forward copy, and mirror this one.");
  else if (Each.HasOppositeTwin && Found.Rule != "compare-op")
    addForReview(
        Found,
        "Another branch has the opposite convention. If they are alternatives, select the reversed one.");
  else
    Result.Sites.push_back(Found);
}

Selection Selector::select() && {
  Result.Project = standingOfProject();
  Result.ShadowStaysForward = Run.Settings.KeepShadowForward;
  for (const Placed &Each : Sites) {
    if (Run.Mode == Command::Check)
      selectForCheck(Each);
    else
      selectForMigrate(Each);
  }
  return std::move(Result);
}

Selection selectSites(const Analysis &Run) { return Selector(Run).select(); }

} // namespace revz
