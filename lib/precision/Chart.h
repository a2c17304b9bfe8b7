// Step against distance, drawn for a terminal and as SVG.
#pragma once

#include "lib/precision/Scheme.h"

#include <cmath>

namespace revz {

/// Where a chart stops: at the far plane, or without one, seven decades beyond the near plane.
double chartedEnd(Planes Range);

/// Places values between two limits, by their logarithm, from 0 to 1.
struct LogAxis {
  double Low;
  double High;

  double place(double Value) const { return std::log(Value / Low) / std::log(High / Low); }
  double valueAt(double Place) const { return Low * std::pow(High / Low, Place); }
  /// The powers of ten on the axis, thinned out evenly to at most Most.
  std::vector<double> decades(int Most) const;
};

/// An axis of whole decades that holds the steps that matter, from a float's up to the whole range.
LogAxis stepAxis(Planes Range);

std::string terminalChart(Planes Range);

/// Every scheme's steps, and below them the depth curves with a tick at each value of a small format.
std::string svgPlot(Planes Range);

} // namespace revz
