#pragma once

#include "lib/rewrite/Plan.h"

namespace revz {

/// The changes as `git diff` would show them, so that `git apply` takes them in Root. As in git, paths start
/// at the top of the work tree that holds Root, if there is one.
std::string patchOf(const std::vector<FileChange> &Changes, const std::string &Root);

} // namespace revz
