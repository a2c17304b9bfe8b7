#include "rules/projection/Cameras.h"

#include "lib/flow/Origins.h"
#include "lib/flow/Syntax.h"
#include "rules/projection/Mirror.h"

#include <algorithm>
#include <cmath>

namespace revz {

namespace {
struct Distance {
  Node Where;
  double Value = 0;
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
static int closeness(Node First, Node Second) {
  if (First.parent() == Second.parent())
    return 3;
  return &First.unit() != &Second.unit() ? 0 : 1 + (functionAround(First) == functionAround(Second));
}

std::vector<HelperCamera> findHelperCameras(Analysis &Run) {
  std::vector<HelperCamera> Cameras;
  for (const HelperCall &Helper : findHelperCalls(Run, "projection")) {
    const std::vector<Distance> Seconds =
        Helper.Far ? distancesReaching(Run.Code, Helper.Far) : std::vector{Distance{Helper.Call, InfiniteDistance}};
    if (!Helper.Near || Seconds.empty())
      continue;
    const Polarity Direction = polarityOf(Run, Helper);
    for (const Distance &First : distancesReaching(Run.Code, Helper.Near)) {
      const Distance Second =
          std::ranges::max(Seconds, {}, [&](const Distance &Each) { return closeness(First.Where, Each.Where); });
      const auto [Near, Far] = First.Value < Second.Value ? std::pair(First, Second) : std::pair(Second, First);
      if (Near.Value < Far.Value && (!Helper.IsPerspective || Near.Value > 0))
        Cameras.push_back({Helper.Call, Near.Where, Near.Value, Far.Value < InfiniteDistance / 2 ? Far.Value : INFINITY,
                           Helper.IsPerspective, Direction, Run.Linked.spaceOf(Helper.Call)});
    }
  }
  return Cameras;
}

} // namespace revz
