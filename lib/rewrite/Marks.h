// Writes and removes revz's own comments.
#pragma once

#include "lib/rewrite/Task.h"
#include "lib/source/SourceFile.h"

namespace revz {

/// Whether mirroring leaves the site looking forward, as it does an x-ray pass's GREATER.
bool needsAllowance(const Task &Mirrored);

/// File's text with a pending mark on each task that spoils the picture, and an allow comment on each that
/// needs one, unless the file is an asset. The tasks' spans refer to File.
std::string addMarks(const SourceFile &File, const std::vector<Task> &Tasks);

/// File's text without the pending marks whose tasks are all done.
std::string removeFinishedMarks(const SourceFile &File, const std::vector<Task> &Tasks);

} // namespace revz
