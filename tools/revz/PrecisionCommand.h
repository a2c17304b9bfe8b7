#pragma once

#include "tools/revz/Commands.h"

namespace revz {

struct PrecisionOptions {
  ProjectOptions Input; ///< Read unless the planes are given.
  std::optional<double> Near;
  std::optional<double> Far;
  std::vector<double> Distances;
  std::optional<double> Gap;
  std::string Plot;
  std::string Format = "text";
};

Exit runPrecision(const PrecisionOptions &Options);

} // namespace revz
