// Decides which tasks get done, and works out the files that result.
#pragma once

#include "lib/rewrite/Marks.h"

#include <functional>

namespace revz {

/// A file's bytes as saved, before and after.
struct FileChange {
  std::string Path;
  std::optional<std::string> Old; ///< None for a new file.
  std::string New;
};

/// Why the file at this path may not be edited, or empty.
using Objection = std::function<std::string(const std::string &Path)>;

/// Sets Done on each task whose fix is at least Least. A task loses its fix if it meets an objection, or
/// conflicts with one that is trusted as much or more.
void chooseTasks(std::vector<Task> &Tasks, Fix Least, Sources &Files, const Objection &Objects);

/// Sorted by path.
std::vector<FileChange> changesFor(const std::vector<Task> &Tasks, Marking Marks, Sources &Files);

/// The change that gives this file, which need not exist, a new text.
FileChange changeTo(const std::string &Path, std::string_view NewText, Sources &Files);

} // namespace revz
