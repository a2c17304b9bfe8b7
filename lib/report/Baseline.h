// A baseline lists the findings that a project has accepted for now.
#pragma once

#include "lib/rewrite/Task.h"
#include "lib/source/SourceFile.h"

#include <map>

namespace revz {

/// Names a finding by its rule, its file, the text of its line without white space, and how many such
/// findings came before it. The name survives moved lines, new indentation and other line ends.
class Fingerprinter {
public:
  explicit Fingerprinter(Sources &Files) : Files(Files) {}

  std::string next(const Site &Place);

private:
  Sources &Files;
  std::map<uint64_t, unsigned> Seen;
};

/// The text of a baseline that accepts every task but the pending ones.
std::string baselineOf(const std::vector<Task> &Tasks, Sources &Files);

/// Drops the tasks that the baseline file accepts, and counts them. Throws Error for a faulty file.
size_t applyBaseline(std::vector<Task> &Tasks, const std::string &BaselinePath, Sources &Files);

} // namespace revz
