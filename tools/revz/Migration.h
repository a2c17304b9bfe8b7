#pragma once

#include "lib/rewrite/Plan.h"
#include "tools/revz/Run.h"

namespace revz {

/// What `migrate` would change, and what it leaves.
struct Migration {
  Migration(const MigrateOptions &Options, const Run &State);

  size_t spoilers() const;
  /// Whether the program is known to draw the same picture after the changes.
  bool isWhole() const { return spoilers() == 0 && Outside == 0 && Gaps.empty(); }
  bool leavesWork() const;

  bool AlreadyReversed = false; ///< Then the tasks are those under pending marks.
  std::vector<Task> Tasks;
  std::vector<Gap> Gaps;
  size_t Outside = 0; ///< Sites that affect the picture and lie outside the path that was given.
  std::vector<FileChange> Changes;
};

/// The headline and summary, for changes that were Written or else offered as a patch.
Report reportOf(const Migration &Plan, const MigrateOptions &Options, const Run &State, bool Written);

} // namespace revz
