#pragma once

#include "lib/project/ProjectGraph.h"
#include "lib/project/Snapshot.h"

namespace revz {

/// Takes a project's graph through the rules. Once only.
class Pipeline {
public:
  /// Parses the project; see ProjectGraph.
  Pipeline(const RunInput &Given, Inventory &Current, const Inventory &Earlier, const Progress &Report);

  /// Runs the groups of rules whose results in Known no longer hold, and brings Known up to date.
  Outcome analyze(Snapshot &Known);
  /// Lends Use the graph and its links.
  void inspect(const std::function<void(Analysis &)> &Use);

private:
  std::optional<Difference> differenceFrom(const Snapshot &Known, const Program &Code) const;
  Effort runGroups(Analysis &Whole, Snapshot &Known);
  Dependencies readBeside() const;

  RunInput In;
  const Inventory &Current, &Earlier;
  unsigned Lanes;
  ProjectGraph Graph;
};

} // namespace revz
