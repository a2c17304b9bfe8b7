// Turns spans into lines and columns, and edits into the text they give.
#pragma once

#include "lib/report/Report.h"
#include "lib/rewrite/Task.h"

namespace revz {

class Project;

Location locate(const Span &Where, Project &Tree);

std::vector<Finding> findingsOf(const std::vector<Task> &Tasks, Project &Tree);

std::vector<Remark> remarksOf(const std::vector<Gap> &Gaps, Project &Tree);

} // namespace revz
