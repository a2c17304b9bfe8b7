// The steps of each scheme for one pair of planes, as a table, a chart and JSON.
#pragma once

#include "lib/precision/Scheme.h"

#include <llvm/Support/JSON.h>

namespace revz {

struct StepQuery {
  Planes Range;
  std::vector<Scheme> Schemes;
  std::vector<double> Distances; ///< Within Range.
  std::optional<double> Gap;
};

/// A few round distances that cover the range.
std::vector<double> sampleDistances(Planes Range);

std::string stepTable(const StepQuery &Query);

/// `steps`, and with a gap `fights`. What is infinite or never happens is null.
llvm::json::Object stepsAsJson(const StepQuery &Query);

/// Three significant digits, without an exponent where that is short: 0.596, 1530, 7.28e-05.
std::string rounded(double Value);

/// A plane or distance that the user gave, in full.
std::string inFull(double Value);

} // namespace revz
