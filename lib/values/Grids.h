#pragma once

#include "lib/flow/Program.h"
#include "lib/source/SourceFile.h"

#include <array>

namespace revz {

/// A 4x4 matrix that is written out, as a literal or cell by cell. Nothing says which index is the row.
struct Grid {
  Node Whole; ///< The literal, or the matrix as the last assignment names it.
  std::array<Node, 16> Cells;
  std::array<Node, 16> Targets; ///< What each cell was assigned to, if it was.
  bool StartsAsIdentity = false;
};

/// One grid for each literal, and for each branch that completes a matrix in its own way.
std::vector<Grid> findGrids(const Program &Code, const UnitList &Units, Sources &Files);

} // namespace revz
