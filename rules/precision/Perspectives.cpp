#include "rules/precision/Perspectives.h"

#include "lib/flow/Origins.h"
#include "lib/flow/Syntax.h"
#include "rules/projection/Helpers.h"
#include "rules/projection/Mirror.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace revz {

namespace {
struct Distance {
  Node Where;
  double Value = 0;
  Node Function = functionAround(Where);
};
} // namespace

static std::vector<Distance> distancesReaching(const Program &Code, Node Argument) {
  std::vector<Distance> Found;
  for (const Origin &Source : originsOf(Code, Argument))
    if (const std::optional<double> Value = Code.constantOf(Source.Value))
      Found.push_back({Source.Value, *Value});
  return Found;
}

/// How surely two values are given as a pair: in one call, one function, or one file.
static int closeness(const Distance &First, const Distance &Second) {
  if (First.Where.parent() == Second.Where.parent())
    return 3;
  return &First.Where.unit() != &Second.Where.unit() ? 0 : 1 + (First.Function == Second.Function);
}

static void addPlanes(const Program &Code, const Perspective &Lens, std::vector<ConstantPlanes> &Into) {
  const std::vector<Distance> Seconds =
      Lens.Far ? distancesReaching(Code, Lens.Far) : std::vector{Distance{Lens.Near, InfiniteDistance}};
  if (Seconds.empty())
    return;
  const bool HasOneFar = !Lens.Far || originsOf(Code, Lens.Far).size() == 1;
  for (const Distance &First : distancesReaching(Code, Lens.Near)) {
    const Distance Second =
        std::ranges::max(Seconds, {}, [&](const Distance &Each) { return closeness(First, Each); });
    if (!HasOneFar && closeness(First, Second) == 0)
      continue;
    const auto [Near, Far] = First.Value < Second.Value ? std::pair(First, Second) : std::pair(Second, First);
    Into.push_back(
        {Near.Where, {Near.Value, Far.Value < InfiniteDistance / 2 ? Far.Value : INFINITY}, Lens.Direction});
  }
}

std::vector<ConstantPlanes> findConstantPlanes(Analysis &Run) {
  std::vector<Perspective> Lenses = Run.shared<WrittenPerspectives>().All;
  for (const HelperCall &Helper : findHelperCalls(Run, "projection"))
    if (Helper.IsPerspective && Helper.Near)
      Lenses.push_back({Helper.Near, Helper.Far, polarityOf(Run, Helper)});
  std::vector<ConstantPlanes> Found;
  for (const Perspective &Lens : Lenses)
    if (Run.Linked.spaceOf(Lens.Near) != Space::Shadow)
      addPlanes(Run.Code, Lens, Found);
  std::set<std::pair<Span, Planes>> Seen;
  std::erase_if(Found, [&](const ConstantPlanes &Each) {
    return !Each.Range.valid() || Run.Linked.spaceOf(Each.Near) == Space::Shadow ||
           !Seen.emplace(Each.Near.span(), Each.Range).second;
  });
  return Found;
}

} // namespace revz
