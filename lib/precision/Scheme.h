// How finely a depth buffer separates surfaces, from the spacing of its format's values.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace revz {

/// Distances from the eye, with 0 < Near < Far. Far may be infinite.
struct Planes {
  double Near = 0;
  double Far = 0;

  bool valid() const { return 0 < Near && Near < Far; }
  auto operator<=>(const Planes &) const = default;
};

/// Depths from 0 to 1: evenly spaced, or floating-point where there are exponent bits.
struct DepthFormat {
  int MantissaBits = 0;
  int ExponentBits = 0;

  bool isFloat() const { return ExponentBits != 0; }
  auto operator<=>(const DepthFormat &) const = default;
};

constexpr DepthFormat D16{16};
constexpr DepthFormat D24{24};
constexpr DepthFormat D32F{23, 8};

enum class Mapping : uint8_t {
  Forward,
  Reversed,
  ReversedInfinite, ///< Ignores the far plane.
  ReversedGl,       ///< Passes through OpenGL's float clip z of -1..1, as it does without clip control.
  Logarithmic,      ///< log(z / near) / log(far / near)
};

struct Scheme {
  Mapping Curve = Mapping::Forward;
  DepthFormat Format = D24;

  /// `forward-d24`, `reversed-d32f`, ...
  std::string name() const;
  auto operator<=>(const Scheme &) const = default;
};

/// The schemes that are worth comparing. Logarithmic depth needs a far plane.
std::vector<Scheme> schemesFor(Planes Range);

/// A depth buffer behind one perspective camera.
class DepthBuffer {
public:
  DepthBuffer(Scheme Kind, Planes Range);

  double depthAt(double Distance) const;
  double distanceAt(double Depth) const;
  /// The least depth above this one that can be stored.
  double valueAfter(double Depth) const;
  /// The distance between the two stored values on either side of Distance. Infinite beyond the last value.
  double stepAt(double Distance) const;
  double largestStep() const;
  /// The least distance where the step exceeds Gap. None if that is nowhere in the range.
  std::optional<double> fightsFrom(double Gap) const;

private:
  double spacingAt(double Depth) const;
  std::vector<double> peaks() const;

  Scheme Kind;
  Planes Range;
};

/// The nearest near plane, of one significant digit, with which no step up to Range.Far exceeds Gap.
std::optional<double> nearPlaneFor(Scheme Kind, Planes Range, double Gap);

} // namespace revz
