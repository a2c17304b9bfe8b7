#pragma once

#include "lib/project/CompileDatabase.h"
#include "lib/project/ParserPool.h"
#include "lib/project/Project.h"
#include "lib/project/ProjectSources.h"
#include "lib/project/Snapshot.h"

namespace revz {

/// Takes a project's files through the front ends to the graph, and the graph through the rules. Once only.
class Pipeline {
public:
  struct Input {
    const std::string &Root;
    const Config &Settings;
    const BuildFlags &Build;
    ProjectSources &Files;
    ParserPool &Parsers;
    const ProjectOptions &Options;
    Command Mode;
  };

  /// Earlier is of the last run. Parsing completes Current.
  Pipeline(const Input &Given, Inventory &Current, const Inventory &Earlier);

  /// Comes first.
  void parse(const Progress &Report);
  /// Runs the groups of rules whose results in Known no longer hold, and brings Known up to date.
  Outcome analyze(Snapshot &Known);
  /// Lends Use the graph and its links.
  void inspect(const std::function<void(Analysis &)> &Use);

private:
  ParseOrder orderFor(const std::string &Path, uint64_t Digest, uint32_t Size) const;
  std::vector<Unit> parseEdited(const std::vector<Edit> &Edits);
  void recall(const Inventory::File &Known, size_t FirstUnit);
  std::optional<Difference> differenceFrom(const Snapshot &Known, const Program &Code) const;
  void runGroups(Analysis &Whole, Snapshot &Known);
  Dependencies readBeside() const;
  void sumUp();

  Input In;
  Inventory &Current;
  const Inventory &Earlier;
  unsigned Lanes;
  std::mutex ParsingEdited;
  std::vector<Unit> Units;
  /// The earlier version of each unit that has changed, by its index. None if some are not at hand.
  std::optional<std::map<size_t, Unit>> EarlierUnits;
  Outcome Result;
};

} // namespace revz
