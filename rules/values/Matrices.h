#pragma once

#include "lib/values/Grids.h"
#include "rules/Rules.h"

namespace revz {

/// The program's written-out matrices, shared between the rules.
struct Grids {
  explicit Grids(Analysis &Run) : All(findGrids(Run.Code, Run.Units, Run.Files)) {}
  std::vector<Grid> All;
};

/// A grid read in one of its two layouts.
struct GridView {
  const Grid &Written;
  bool IsTransposed;

  size_t index(unsigned Row, unsigned Column) const {
    return IsTransposed ? Column * 4 + Row : Row * 4 + Column;
  }
  Node cell(unsigned Row, unsigned Column) const { return Written.Cells[index(Row, Column)]; }
  /// None if the cell is no plain number. A cell that was never written has its starting value.
  std::optional<double> number(unsigned Row, unsigned Column) const;
};

/// Projections and their inverses that are written by hand.
void findWrittenProjections(Analysis &Run);
/// Matrices that change the range of clip z: shadow bias matrices and corrections between APIs.
void findRangeMatrices(Analysis &Run);

/// Whether a matrix that maps z to w - z multiplies this forward projection on its way to being used.
bool isMirroredLater(Analysis &Run, Node Projection);

} // namespace revz
