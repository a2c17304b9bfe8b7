#include "rules/precision/Perspectives.h"

#include "lib/flow/Origins.h"
#include "lib/flow/Syntax.h"
#include "rules/projection/Helpers.h"
#include "rules/projection/Mirror.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <llvm/ADT/STLExtras.h>
#include <set>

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

/// What two values that are given as a pair have in common, the surest first: a call, a function, a file.
static std::array<Node, 3> surroundingsOf(Node Value) {
  return {Value.parent(), functionAround(Value) ? functionAround(Value) : Value.unit().root(),
          Value.unit().root()};
}

static void addPlanes(const Program &Code, const Perspective &Lens, std::vector<ConstantPlanes> &Into) {
  const std::vector<Distance> Seconds =
      Lens.Far ? distancesReaching(Code, Lens.Far) : std::vector{Distance{Lens.Near, InfiniteDistance}};
  if (Seconds.empty())
    return;
  std::array<std::unordered_map<Node, const Distance *>, 3> Nearest;
  for (const Distance &Each : Seconds)
    for (auto [Known, Around] : llvm::zip(Nearest, surroundingsOf(Each.Where)))
      Known.emplace(Around, &Each);
  const bool HasOneFar = !Lens.Far || originsOf(Code, Lens.Far).size() == 1;
  for (const Distance &First : distancesReaching(Code, Lens.Near)) {
    const Distance *Second = HasOneFar ? Seconds.data() : nullptr;
    for (auto [Known, Around] : llvm::zip(Nearest, surroundingsOf(First.Where)))
      if (const auto Found = Known.find(Around); Found != Known.end()) {
        Second = Found->second;
        break;
      }
    if (!Second)
      continue;
    const auto [Near, Far] =
        First.Value < Second->Value ? std::pair(First, *Second) : std::pair(*Second, First);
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
