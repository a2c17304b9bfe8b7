#include "lib/values/Carriers.h"
#include "lib/values/Names.h"
#include "rules/values/ValueRules.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>
#include <set>

namespace revz {

static void findCopiesWithNoReader(Analysis &Run, const SolvedValues &Solved) {
  const Flow &Values = Solved.Values;
  std::set<std::pair<llvm::StringRef, uint32_t>> Readers;
  for (const Source &From : Values.Sources)
    if (From.readsStoredDepth())
      Readers.emplace(llvm::sys::path::parent_path(Values.unitOf(From.First).path()),
                      Values[From.First].EntryId);
  std::set<Span> Seen;
  for (const auto &[Id, Use] : Solved.Plan.Copies) {
    const Unit &Writer = Values.unitOf(Id);
    const llvm::StringRef Folder = llvm::sys::path::parent_path(Writer.path());
    bool IsRead = Use->Kind == SinkKind::Varying || (Use->Kind == SinkKind::Escape && Writer.isShader());
    for (auto Reader = Readers.lower_bound({Folder, 0}); Reader != Readers.end() && Reader->first == Folder;
         ++Reader)
      IsRead |= Writer.isShader() && Reader->second != Use->EntryId;
    IsRead |= llvm::any_of(Values.Common.DepthReaders, [&](const std::string &Path) {
      return Path != Writer.path() && llvm::sys::path::parent_path(Path) == Folder;
    });
    const TermId Stored = Values[Id].Kind == TermKind::Define ? Values.operand(Id, 0) : Id;
    if (IsRead || !Values[Stored].Origin || !Seen.insert(Values[Stored].Origin.span()).second)
      continue;
    Site Copy = Solved.site(Stored, "raw-depth-use", Polarity::Unknown,
                            "raw depth leaves through `" + std::string(Use->Name) +
                                "`, and revz found no code that reads it");
    Copy.Level = Severity::Warning;
    Copy.AffectsPicture = Writer.isShader();
    Copy.Advice =
        "Make sure that whatever reads it takes it as reversed: 1 at the near plane, 0 at the far one.";
    Run.Sites.push_back(std::move(Copy));
  }
}

/// `mat3(mvp) * normal` has a z from the projection's depth row, and no w to turn it back with.
static void findCutProjections(Analysis &Run, const SolvedValues &Solved) {
  std::set<Span> Seen;
  for (const Source &From : Solved.Values.Sources) {
    if (From.Kind != SourceKind::Transform || From.Width != 3 ||
        (From.Hints & (Projects | Inverted | Unprojects)) != Projects || !Solved.Live[From.First + 2] ||
        From.matters() || !From.Origin.unit().isShader() || !Seen.insert(From.Origin.span()).second)
      continue;
    Site Cut =
        Solved.site(From.First + 2, "raw-depth-use", Polarity::Unknown,
                    "this uses the depth row of `" + std::string(From.Name) + "`, which reverse-Z changes");
    Cut.Advice = "Use a matrix without the projection, or take z as the product with the w row less that "
                 "with the z row.";
    Run.Sites.push_back(std::move(Cut));
  }
}

/// With an infinite far plane the sky's depth is exactly 0.
static void findUnguardedDivisions(Analysis &Run, const SolvedValues &Solved) {
  const Flow &Values = Solved.Values;
  std::set<std::pair<uint32_t, std::string_view>> Tested;
  for (const auto &[Id, Planned] : Solved.Plan.Actions)
    if (Planned.Core == Step::FlipComparison)
      Tested.emplace(Values[Id].EntryId, Values.Sources[Planned.Why.From].Name);
  std::set<Span> Seen;
  for (const auto &[Id, Planned] : Solved.Plan.Actions) {
    const TermId Divisor = Values[Id].Kind == TermKind::Div ? Values.strip(Values.operand(Id, 1)) : 0;
    const Source &From = Values.sourceOf(Divisor);
    if (From.Kind != SourceKind::Fetch || !From.DepthLanes || From.Trust != Fix::Exact ||
        Tested.contains({Values[Id].EntryId, From.Name}) || !Seen.insert(Values[Id].Origin.span()).second)
      continue;
    Site Division = Solved.site(Id, "raw-depth-use", Polarity::Neither,
                                "this divides by raw depth, which is 0 where nothing was drawn");
    const Node Written = Values[Id].Origin.is(Op::Binary) ? Values[Id].Origin[1] : Node();
    Division.Level = Severity::Warning;
    Division.Advice = "Keep the divisor away from zero, or handle a depth of 0 first.";
    if (Written && !Written.has(Inexact) && Written.unit().isShader()) {
      Division.Edits = {replaceExpression(
          Written, Phrase::list("max(", {Phrase::of(Written), NumberStyle(Written)(1e-12)}, ")"))};
      Division.Confidence = Fix::Review;
    }
    Run.Sites.push_back(std::move(Division));
  }
}

void findRawDepthUses(Analysis &Run) {
  const SolvedValues &Solved = Run.shared<SolvedValues>();
  for (const Change &Found : Solved.Changes) {
    const Use Kind = Found.Planned.Why.Kind;
    if ((Kind == Use::Arithmetic || Kind == Use::Linearization || Kind == Use::Escape) &&
        !linearizationPolarity(Run, Found))
      Run.Sites.push_back(
          Solved.site(Found, "raw-depth-use", Polarity::Unknown,
                      hasW(Found.Planned.From)
                          ? "clip z is used as a plain number, and reverse-Z turns it into w - z"
                          : "raw depth is used as a plain number, and reverse-Z turns it into 1 - d"));
  }
  findCopiesWithNoReader(Run, Solved);
  findCutProjections(Run, Solved);
  if (Run.Mode == Command::Check)
    findUnguardedDivisions(Run, Solved);
}

} // namespace revz
