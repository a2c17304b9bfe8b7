#include "lib/precision/Gain.h"

#include "lib/precision/Steps.h"

#include <llvm/Support/FormatVariadic.h>
#include <set>

namespace revz {

static std::string blockerOf(const Camera &Seen, Locator Locate) {
  if (Seen.Buffer == BufferKind::Window)
    return "the scene uses the window's own depth buffer, which is fixed point";
  if (Seen.Buffer == BufferKind::Unknown)
    return "the depth buffer must be float, and revz did not find its format";
  return "the depth format at " + Locate(Seen.FormatAt) + " stays fixed point";
}

std::vector<Gain> gainsOf(std::span<const Camera> Cameras, std::span<const Task> Tasks, bool InfiniteFar,
                          Locator Locate) {
  std::set<Span> Upgraded;
  for (const Task &Item : Tasks)
    if (Item.Done && Item.Rule == "depth-format")
      Upgraded.insert(Item.Where);
  std::vector<Gain> Gains;
  for (const Camera &Each : Cameras) {
    const bool IsFloat =
        Each.Now.Format.isFloat() || Each.Buffer == BufferKind::Unity || Upgraded.contains(Each.FormatAt);
    Gains.push_back(
        {&Each,
         {InfiniteFar ? Mapping::ReversedInfinite : Mapping::Reversed, IsFloat ? D32F : Each.Now.Format},
         IsFloat ? "" : blockerOf(Each, Locate)});
  }
  std::ranges::sort(Gains, {}, [](const Gain &Each) {
    return std::pair(Each.Of->Range.Near / Each.Of->Range.Far, Each.Of);
  });
  return Gains;
}

static std::string fallOf(const Gain &Each) {
  const Planes Range = Each.Of->Range;
  const double Distance = sampleDistances(Range).back();
  return llvm::formatv("the depth step at distance {0} from {1} to {2} (near {3}, far {4})", inFull(Distance),
                       rounded(DepthBuffer(Each.Of->Now, Range).stepAt(Distance)),
                       rounded(DepthBuffer({Each.After.Curve, D32F}, Range).stepAt(Distance)),
                       inFull(Range.Near), inFull(Range.Far));
}

std::string summaryOf(std::span<const Gain> Gains) {
  const auto IsBlocked = [](const Gain &Each) { return !Each.Blocker.empty(); };
  const auto Blocked = std::ranges::find_if(Gains, IsBlocked);
  const auto Free = std::ranges::find_if_not(Gains, IsBlocked);
  if (Blocked == Gains.end())
    return "Precision: this cuts " + fallOf(*Free) + ".";
  const std::string Steps = " `revz explain depth-format` has the steps.";
  if (Free == Gains.end())
    return "Precision: no gain is established yet, since " + Blocked->Blocker + ". A float buffer cuts " +
           fallOf(*Blocked) + "." + Steps;
  return llvm::formatv("Precision: this cuts {0}, but not for {1} of {2} cameras: for one, {3}.{4}",
                       fallOf(*Free), std::ranges::count_if(Gains, IsBlocked), Gains.size(), Blocked->Blocker,
                       Steps);
}

} // namespace revz
