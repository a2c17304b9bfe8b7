#include "tests/render/Judge.h"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace revz {

constexpr int IgnoredColorLevels = 2;
constexpr double IgnoredDepthError = 1e-5;
/// Rounding may move a few pixels across the edge of a shadow or of two surfaces that cross.
constexpr double IgnoredShare = 0.0005;

static bool isTooMany(size_t Count, size_t Total) { return Count > IgnoredShare * Total; }

static void judgePicture(const Frame &Before, const Frame &After, std::ostream &Faults) {
  if (Before.Rgb.size() != After.Rgb.size()) {
    Faults << "picture: the size changed\n";
    return;
  }
  const auto IsClose = [](int Old, int New) { return std::abs(Old - New) <= IgnoredColorLevels; };
  size_t Changed = 0, Drawn = 0;
  for (size_t At = 0; At < Before.Rgb.size(); At += 3) {
    const uint8_t *Pixel = &Before.Rgb[At];
    Changed += !std::equal(Pixel, Pixel + 3, &After.Rgb[At], IsClose);
    Drawn += !std::equal(Pixel, Pixel + 3, Before.Rgb.data());
  }
  if (!isTooMany(Drawn, Before.Rgb.size() / 3))
    Faults << "picture: it was blank before\n";
  if (isTooMany(Changed, Before.Rgb.size() / 3))
    Faults << "picture: " << Changed << " pixels changed\n";
}

static bool isUnused(const DepthBuffer &Depth) {
  return std::ranges::all_of(Depth.Values, [](float Value) { return Value == 0; });
}

static size_t countWrongDepths(const DepthBuffer &Before, const DepthBuffer &After, bool Mirrored) {
  const double Tolerance = std::max(IgnoredDepthError, std::ldexp(1.5, -static_cast<int>(Before.Bits)));
  size_t Wrong = 0;
  for (size_t At = 0; At < Before.Values.size(); ++At) {
    const double Expected = Mirrored ? 1.0 - Before.Values[At] : Before.Values[At];
    Wrong += std::isnan(After.Values[At]) || std::abs(After.Values[At] - Expected) > Tolerance;
  }
  return Wrong;
}

static void judgeDepths(const Frame &Before, const Frame &After, Shadows Expected, std::ostream &Faults) {
  size_t Judged = 0;
  for (const auto &[Name, Old] : Before.Depths) {
    const auto Found = After.Depths.find(Name);
    if (Found == After.Depths.end() || Found->second.Values.size() != Old.Values.size()) {
      Faults << Name << ": it is gone or changed its size\n";
      continue;
    }
    if (isUnused(Old) && isUnused(Found->second))
      continue;
    ++Judged;
    const bool Mirrored = Expected == Shadows::Mirrored || Old.Width != Old.Height;
    const size_t Wrong = countWrongDepths(Old, Found->second, Mirrored);
    if (isTooMany(Wrong, Old.Values.size()))
      Faults << Name << ": " << Wrong << " depths are not " << (Mirrored ? "1 - d" : "d") << '\n';
  }
  if (Judged == 0)
    Faults << "no depth buffer was written\n";
}

std::string faultsOfMigration(const Frame &Before, const Frame &After, Shadows Expected) {
  std::ostringstream Faults;
  if (!After.ClipZeroToOne)
    Faults << "clip z does not run from 0 to 1\n";
  judgePicture(Before, After, Faults);
  judgeDepths(Before, After, Expected, Faults);
  return Faults.str();
}

} // namespace revz
