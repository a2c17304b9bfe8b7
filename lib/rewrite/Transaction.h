// Writes a set of changes all or not at all. The old and new files wait in a journal folder at the root
// and are renamed into place, so that no file is ever torn and undoing needs no free space.
#pragma once

#include "lib/rewrite/Plan.h"

namespace revz {

/// Whether Path, which need not exist, lies under Root and outside `.git`, with no symbolic link on the way.
bool isOwnFile(const std::string &Root, const std::string &Path);

/// Throws Error, with every file as it was, if one is read-only, has changed since it was read or is not the
/// project's own, if a write fails, or on an interrupt. With Backup, each old file stays as `FILE.orig`.
void writeChanges(const std::string &Root, const std::vector<FileChange> &Changes, bool Backup);

/// Saves a file that the user named, such as a patch, of which half would be worse than none.
void saveWhole(const std::string &Path, std::string_view Bytes);

/// Undoes the writing of a run that was killed, and tells whether there was one. Waits for a run that is
/// writing now.
bool undoKilledWrite(const std::string &Root);

} // namespace revz
