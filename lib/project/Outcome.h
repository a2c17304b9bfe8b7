#pragma once

#include "lib/flow/Selection.h"
#include "lib/precision/Camera.h"
#include "rules/binaries/StaleBinary.h"

namespace revz {

class ProjectSources;
struct Inventory;

/// How much the rules had to do for an outcome.
struct Effort {
  uint32_t Groups = 0;  ///< That ran, in whole or in part.
  uint32_t Shaders = 0; ///< The units that were solved.
};

/// What an analysis of the whole project found.
struct Outcome {
  /// Every site, whatever its polarity.
  std::vector<Site> Sites;
  /// Those that the command reports.
  Selection Chosen;
  /// Sorted, without repeats.
  std::vector<Gap> Gaps;
  /// Files whose parser crashed or passed a limit. Each is a gap too, and the run has not succeeded.
  std::vector<std::string> Failed;
  /// The files that hold `revz:`. No other file needs searching for revz's comments.
  std::vector<std::string> Marked;
  /// The folders and files left alone as other people's code.
  std::vector<std::string> Vendored;
  ShaderIncludes Shaders; ///< Only where edits are offered.
  std::vector<Camera> Cameras;
  uint32_t HostFiles = 0;
  uint32_t ShaderFiles = 0;
  Effort Spent; ///< Not cached.
};

/// Adds what is known of the files themselves, and puts the lists in order.
void describeFiles(const Inventory &Current, ProjectSources &Files, Outcome &Result);

} // namespace revz
