#pragma once

#include "lib/flow/Graph.h"

namespace revz {

/// A field of a uniform block or host struct, and where it lies in bytes.
struct PlacedField {
  Node Field;
  unsigned Offset = 0;
  unsigned Size = 0;
};

/// The fields of a Record up to the first whose size is not known, packed by the rules of its language.
std::vector<PlacedField> layoutOf(Node Record);

} // namespace revz
