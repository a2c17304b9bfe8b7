// Writes and removes revz's own comments.
#pragma once

#include "lib/rewrite/Task.h"
#include "lib/source/SourceFile.h"

namespace revz {

/// Whether mirroring leaves the site looking forward, as it does an x-ray pass's GREATER.
bool needsAllowance(const Task &Mirrored);

enum class Marking : uint8_t { AddAndRemove, OnlyRemove };

/// File's text without the pending marks whose tasks are all done. Marks that are added are a pending one for
/// each task that spoils the picture, and an allow comment for each that needs one, unless the file is an
/// asset. The tasks' spans refer to File.
std::string updateMarks(const SourceFile &File, const std::vector<Task> &Tasks, Marking Marks);

} // namespace revz
