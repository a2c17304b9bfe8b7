#pragma once

#include "tools/revz/Commands.h"

#include <optional>
#include <string>
#include <vector>

namespace revz {

struct PrecisionOptions {
  std::optional<double> Near;
  std::optional<double> Far;
  std::vector<double> Distances;
  std::optional<double> Gap;
  std::string Plot;
  std::string Format = "text";
};

Exit runPrecision(const PrecisionOptions &Options);

} // namespace revz
