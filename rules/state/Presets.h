// Keeps names true: a preset called `depthLessEqual` must not come to hold greater-or-equal.
#pragma once

#include "rules/Rules.h"

namespace revz {

struct ComparisonSite {
  Node Value;
  Site Found;
};

/// Adds the sites to the analysis. Where one stands in a preset whose name spells its comparison, each use
/// of the preset becomes a site too. The uses switch to the opposite preset if the project has one;
/// otherwise the preset is renamed, along with the functions, fields and enumerators named after it.
void addWithPresets(Analysis &Run, std::vector<ComparisonSite> Sites);

} // namespace revz
