// Which sources a term may be a depth of. This serves before anything is known to be depth.
#pragma once

#include "lib/values/Flow.h"

namespace revz {

struct Carrier {
  TermId Lane = 0;
  bool Divided = false; ///< By a w on the way.
  bool Scaled = false;  ///< By a constant on the way, as a change of range does.
  bool Complemented = false;
};

/// The source lanes that reach Id through copies, choices, biases, the divide and changes of range.
llvm::SmallVector<Carrier, 4> carriersOf(const Flow &Values, TermId Id);

/// The source lanes that Id is a first-degree function of, with any coefficients.
llvm::SmallVector<Carrier, 4> factorsOf(const Flow &Values, TermId Id);

/// Whether Id is the w of a vector, perhaps interpolated or clamped.
bool isW(const Flow &Values, TermId Id);

} // namespace revz
