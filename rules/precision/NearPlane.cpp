#include "lib/precision/Steps.h"
#include "rules/precision/SceneCameras.h"

#include <cmath>
#include <llvm/Support/FormatVariadic.h>
#include <set>

namespace revz {

/// Surfaces this share of the far distance apart should not fight. On a full HD screen with a field of view
/// of 60 degrees, a gap of that size seen side-on is about a pixel wide.
static constexpr double VisibleShare = 1e-3;

/// The camera's scheme once this command is done. None if that may well be reversed float.
static std::optional<Scheme> lastingScheme(const Camera &Seen, Command Mode, const std::set<Span> &Upgraded) {
  Scheme Kind = Seen.Now;
  if (Mode == Command::Migrate) {
    Kind.Curve = Mapping::Reversed;
    Kind.Format = Upgraded.contains(Seen.FormatAt) ? D32F : Kind.Format;
  }
  if (Kind.Curve == Mapping::Reversed && (Kind.Format.isFloat() || Seen.Buffer == BufferKind::Unknown))
    return std::nullopt;
  return Kind;
}

void findNearPlanes(Analysis &Run) {
  std::set<Span> Upgraded;
  for (const Site &Found : Run.Sites)
    if (Found.Rule == "depth-format" && Found.Confidence == Fix::Exact)
      Upgraded.insert(Found.Where);
  for (const Camera &Each : Run.Cameras) {
    const std::optional<Scheme> Kind = lastingScheme(Each, Run.Mode, Upgraded);
    const double Gap = Each.Range.Far * VisibleShare;
    const double Step = Kind ? DepthBuffer(*Kind, Each.Range).largestStep() : 0;
    const std::optional<double> Near = Step > Gap ? nearPlaneFor(*Kind, Each.Range, Gap) : std::nullopt;
    if (!Near)
      continue;
    Run.Sites.push_back(
        {.Rule = "near-plane",
         .Where = Each.Where,
         .Direction = Polarity::Neither,
         .Level = Severity::Note,
         .AffectsPicture = false,
         .Message = llvm::formatv(
             "with near {0} and far {1}, {2} cannot separate distant surfaces less than {3} apart",
             inFull(Each.Range.Near), inFull(Each.Range.Far), Kind->name(), rounded(Step)),
         .Advice = llvm::formatv(
             "A near plane of {0} brings that within {1}. Reversed float depth needs no such change.",
             inFull(*Near), rounded(Gap))});
  }
}

} // namespace revz
