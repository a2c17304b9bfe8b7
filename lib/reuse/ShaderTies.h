#pragma once

#include "lib/values/Solution.h"

namespace revz {

/// How the shaders of a solution bear on each other. While a shader's ties stay the same, it can be solved
/// again without the rest.
struct ShaderTies {
  struct File {
    /// A hash of all that it does with sensitive things. Zero if that cannot be told.
    uint64_t Effects = 1;
    std::set<uint64_t> Callees;      ///< The functions of other files that it reaches.
    std::set<uint64_t> Causes;       ///< The sites in other files that were found by following it.
    std::set<Span> Evidence;         ///< Where it shows that something is depth.
    std::set<std::string> Joined;    ///< The files that it passes values to or takes them from.
    std::set<std::string> Partners;  ///< The files of its pipelines.
    std::set<std::string> Witnesses; ///< The files whose evidence it has taken.
  };

  /// The names of the resources and shared functions that have to do with depth in some shader.
  std::set<uint64_t> Sensitive;
  std::set<uint64_t> Reported; ///< The Causes of all.
  CommonFacts Common;
  std::map<std::string, File> Files;
};

/// The ties of the shaders among Units, with more names that count as Sensitive.
ShaderTies tiesOf(const Solution &Solved, const UnitList &Units, std::set<uint64_t> Sensitive);

} // namespace revz
