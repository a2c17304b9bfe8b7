#include "lib/precision/Scheme.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace revz {

static constexpr double Infinity = std::numeric_limits<double>::infinity();

std::string Scheme::name() const {
  static constexpr std::array Names{"forward", "reversed", "reversed-infinite", "reversed-gl", "log"};
  const std::string Bits = Format.isFloat()
                               ? std::to_string(1 + Format.ExponentBits + Format.MantissaBits) + 'f'
                               : std::to_string(Format.MantissaBits);
  return Names[static_cast<size_t>(Curve)] + ("-d" + Bits);
}

std::vector<Scheme> schemesFor(Planes Range) {
  std::vector<Scheme> Schemes;
  for (const Mapping Curve : {Mapping::Forward, Mapping::Reversed})
    for (const DepthFormat Format : {D16, D24, D32F})
      Schemes.push_back({Curve, Format});
  Schemes.push_back({Mapping::ReversedInfinite, D32F});
  Schemes.push_back({Mapping::ReversedGl, D32F});
  if (std::isfinite(Range.Far))
    Schemes.push_back({Mapping::Logarithmic, D24});
  return Schemes;
}

static int leastExponent(DepthFormat Format) { return 2 - (1 << (Format.ExponentBits - 1)); }

static double spacingOf(DepthFormat Format, double Value) {
  if (!Format.isFloat())
    return 1 / (std::ldexp(1.0, Format.MantissaBits) - 1);
  const int Exponent = std::clamp(std::ilogb(Value), leastExponent(Format), -1);
  return std::ldexp(1.0, Exponent - Format.MantissaBits);
}

DepthBuffer::DepthBuffer(Scheme Kind, Planes Range)
    : Kind(Kind), Range{Range.Near, Kind.Curve == Mapping::ReversedInfinite ? Infinity : Range.Far} {}

double DepthBuffer::depthAt(double Distance) const {
  const auto [Near, Far] = Range;
  if (Kind.Curve == Mapping::Logarithmic)
    return std::log(Distance / Near) / std::log(Far / Near);
  const double Travelled =
      Kind.Curve == Mapping::Forward ? 1 - Near / Distance : Near / Distance - Near / Far;
  return Travelled / (1 - Near / Far);
}

double DepthBuffer::distanceAt(double Depth) const {
  const auto [Near, Far] = Range;
  if (Kind.Curve == Mapping::Logarithmic)
    return Near * std::pow(Far / Near, Depth);
  const double Reversed = Kind.Curve == Mapping::Forward ? 1 - Depth : Depth;
  return Near / (Reversed + (1 - Reversed) * Near / Far);
}

double DepthBuffer::spacingAt(double Depth) const {
  const double Stored = spacingOf(Kind.Format, Depth);
  if (Kind.Curve != Mapping::ReversedGl || !Kind.Format.isFloat())
    return Stored;
  return std::max(Stored, spacingOf(Kind.Format, 2 * Depth - 1) / 2);
}

double DepthBuffer::valueAfter(double Depth) const {
  const double Spacing = spacingAt(Depth);
  return (std::round(Depth / Spacing) + 1) * Spacing;
}

double DepthBuffer::stepAt(double Distance) const {
  const double Depth = std::clamp(depthAt(Distance), 0.0, 1.0);
  const double Spacing = spacingAt(Depth);
  const double Below = std::min(std::floor(Depth / Spacing) * Spacing, 1 - Spacing);
  if (Kind.Curve == Mapping::Logarithmic)
    return distanceAt(Below) * std::expm1(Spacing * std::log(Range.Far / Range.Near));
  // Depth is linear in 1/z. Subtracting the two distances would cancel where a float's values are dense.
  return Spacing * (1 / Range.Near - 1 / Range.Far) * distanceAt(Below) *
         distanceAt(std::min(Below + Spacing, 1.0));
}

/// The step grows with distance, but for where a float's exponent changes. These are the distances just
/// before each such place, and the end of the range, in order.
std::vector<double> DepthBuffer::peaks() const {
  const double End = std::min<double>(Range.Far, std::numeric_limits<float>::max());
  std::vector<double> Peaks{End};
  const auto Add = [&](double Depth) {
    Peaks.push_back(std::clamp(distanceAt(Depth) * (1 - 1e-12), Range.Near, std::max(Range.Near, End)));
  };
  if (Kind.Format.isFloat())
    for (int Exponent = -1; Exponent >= leastExponent(Kind.Format); --Exponent) {
      Add(std::ldexp(1.0, Exponent));
      Add(0.5 - std::ldexp(0.5, Exponent));
    }
  std::ranges::sort(Peaks);
  return Peaks;
}

double DepthBuffer::largestStep() const {
  double Largest = 0;
  for (const double Peak : peaks())
    Largest = std::max(Largest, stepAt(Peak));
  return Largest;
}

std::optional<double> DepthBuffer::fightsFrom(double Gap) const {
  const std::vector<double> Peaks = peaks();
  const auto First = std::ranges::find_if(Peaks, [&](double Peak) { return stepAt(Peak) > Gap; });
  if (First == Peaks.end())
    return std::nullopt;
  double Apart = Range.Near;
  double Fighting = *First;
  for (int Halving = 0; Halving < 64; ++Halving) {
    const double Middle = std::sqrt(Apart) * std::sqrt(Fighting);
    (stepAt(Middle) > Gap ? Fighting : Apart) = Middle;
  }
  return Fighting;
}

std::optional<double> nearPlaneFor(Scheme Kind, Planes Range, double Gap) {
  if (!std::isfinite(Range.Far))
    return std::nullopt;
  for (auto Power = static_cast<int>(std::floor(std::log10(Range.Near)));; ++Power)
    for (int Digit = 1; Digit <= 9; ++Digit) {
      const double Near = Digit * std::pow(10.0, Power);
      if (Near >= Range.Far)
        return std::nullopt;
      if (Near > Range.Near && DepthBuffer(Kind, {Near, Range.Far}).largestStep() <= Gap)
        return Near;
    }
}

} // namespace revz
