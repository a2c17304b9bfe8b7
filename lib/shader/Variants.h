#pragma once

#include "lib/shader/BranchSolver.h"

namespace revz {

/// Chooses sets of defines, greedily, until each #if branch of a shader's own file has been taken in one.
class Variants {
public:
  Variants(ShaderFiles &Files, const std::vector<std::string> &Defines);

  /// Preprocesses with the next set, the first being the project's own. None when no more are needed.
  std::optional<Preprocessed> next();
  /// Adds a gap for each branch that could touch depth and that no set has reached.
  void reportUnreached(std::vector<Gap> &Gaps) const;

private:
  struct Wanted {
    uint32_t Branch;
    bool CouldTouchDepth;
    bool HoldsEntry;
    bool IsAbandoned = false;
  };

  std::optional<MacroSettings> plan();

  ShaderFiles &Files;
  MacroSettings Fixed;
  MacroSettings Defaults;
  std::vector<Wanted> Open;
  std::optional<BranchSolver> Solver;
  size_t Count = 0;
};

} // namespace revz
