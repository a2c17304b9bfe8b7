#pragma once

#include "lib/project/Inventory.h"
#include "lib/project/RunInput.h"

namespace revz {

/// The units of all of a project's sources, from the front ends or the cache.
class ProjectGraph {
public:
  /// Earlier is of the last run. Parsing completes Current.
  ProjectGraph(const RunInput &Given, Inventory &Current, const Inventory &Earlier, const Progress &Report);

  /// The units of the files that the edits reach, with the edits made.
  std::vector<Unit> parseEdited(const std::vector<Edit> &Edits);

  std::vector<Unit> Units;
  /// The earlier version of each unit that has changed, by its index. None if some are not at hand.
  std::optional<std::map<size_t, Unit>> EarlierUnits;
  std::vector<Gap> Gaps;
  std::vector<std::string> Failed; ///< See Outcome::Failed.

private:
  ParseOrder orderFor(const std::string &Path, uint64_t Digest, uint32_t Size) const;
  void recall(const Inventory::File &Known, size_t FirstUnit);

  RunInput In;
  std::mutex ParsingEdited;
};

} // namespace revz
