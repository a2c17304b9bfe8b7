// The engine is reversed, but it takes compare functions and bias from a project's assets as they stand.
#include "lib/engines/Detection.h"
#include "lib/source/Paths.h"
#include "rules/engines/EngineRules.h"
#include "rules/engines/EvergineAssets.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace revz {

static std::vector<SiteGroup> collectGroups(Analysis &Run) {
  std::vector<SiteGroup> Groups;
  std::vector<std::string> Scripts;
  for (const std::string &Path : Run.Files.paths()) {
    const std::string Extension = extensionOf(Path);
    if (Extension == "werl")
      Groups.push_back(sitesOfRenderLayer(*Run.Files.read(Path), Run.Gaps));
    else if (Extension == "fx" &&
             engineOfShader(Path, Run.Files.read(Path)->text(), Run.Files) == Dialect::Evergine)
      llvm::append_range(Groups, sitesOfEffect(*Run.Files.read(Path)));
    else if (Extension == "cs")
      Scripts.push_back(Path);
  }
  // With global usings, a script need not name the engine.
  const bool HasAssets = !Groups.empty();
  for (const std::string &Path : Scripts)
    if (const SourceFile &Script = *Run.Files.read(Path);
        HasAssets || Script.text().find("Evergine") != std::string::npos)
      Groups.push_back(sitesOfScript(Script));
  return Groups;
}

namespace {

/// How the depth tests stand. Evergine's own upgrade script turns LessEqual into GreaterEqual and changes
/// nothing else, so a strict test says little.
struct Tests {
  size_t Less = 0, LessEqual = 0, GreaterEqual = 0;

  void add(const SiteGroup &Group, Sources &Files) {
    for (const Site &Each : Group) {
      if (Each.Rule != "compare-op")
        continue;
      const bool OrEqual = llvm::StringRef(Files.text(Each.Where)).ends_with_insensitive("equal");
      if (Each.Direction == Polarity::Forward)
        ++(OrEqual ? LessEqual : Less);
      else
        GreaterEqual += OrEqual;
    }
  }

  bool areForward() const {
    return Less + LessEqual >= std::max<size_t>(GreaterEqual, 1) && (LessEqual || !GreaterEqual);
  }
};

} // namespace

/// A test for "greater" among forward assets draws what is hidden, and so must become "less".
static void markInvertedOnPurpose(Site &Found, const Tests &All, const Analysis &Run) {
  Found.IsForwardAsset = true;
  Found.Level = Severity::Warning;
  Found.Message =
      "among forward assets this test passes what is hidden; under reverse-Z it passes what is in front";
  const bool MayBeMigrated = All.Less + All.LessEqual == All.GreaterEqual &&
                             llvm::StringRef(Run.Files.text(Found.Where)).ends_with_insensitive("equal");
  // Only `migrate` records that the result is meant, without which it would be mirrored again.
  if (MayBeMigrated || Run.Mode == Command::Check) {
    Found.Confidence = Fix::Review;
    Found.Advice = "unless it is already written for reverse-Z, " + Found.Advice + " (`revz migrate` does)";
  }
}

static void markBiasUnclear(Site &Found) {
  Found.Direction = Polarity::Neither;
  Found.Level = Severity::Note;
  Found.AffectsPicture = false;
  Found.Confidence = Fix::None;
  Found.Edits.clear();
  Found.Advice = "Evergine's upgrade script leaves bias alone: negate it unless that has been done";
}

bool findEvergineSites(Analysis &Run, std::vector<Site> &Sites) {
  std::vector<SiteGroup> Groups = collectGroups(Run);
  Tests All;
  for (const SiteGroup &Group : Groups)
    All.add(Group, Run.Files);
  const bool IsRecorded = Run.Settings.Scene == Convention::Reversed;
  const bool AllAreForward = !IsRecorded && All.areForward();
  for (SiteGroup &Group : Groups) {
    Tests Own;
    Own.add(Group, Run.Files);
    for (Site &Found : Group) {
      if (Found.Direction == Polarity::Reversed && AllAreForward)
        markInvertedOnPurpose(Found, All, Run);
      else if (Found.Direction == Polarity::Unknown && !IsRecorded && (AllAreForward || Own.areForward()))
        Found.Direction = Polarity::Forward;
      else if (Found.Direction == Polarity::Unknown && !IsRecorded)
        markBiasUnclear(Found);
      Sites.push_back(std::move(Found));
    }
  }
  return AllAreForward;
}

} // namespace revz
