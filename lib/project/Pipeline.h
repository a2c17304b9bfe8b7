#pragma once

#include "lib/project/CompileDatabase.h"
#include "lib/project/ParserPool.h"
#include "lib/project/Project.h"
#include "lib/project/ProjectSources.h"

namespace revz {

/// Takes a project's files through the front ends to the graph, and the graph through the rules.
class Pipeline {
public:
  Pipeline(const std::string &Root, const Config &Settings, const BuildFlags &Build, ProjectSources &Files,
           const Cache &Stored, const ProjectOptions &Options);

  /// Parses, lets Use fill in the analysis, and sums up.
  Outcome run(Command Mode, const std::function<void(Analysis &)> &Use, const Progress &Report);
  /// The files that the run read besides the sources, such as engine assets and includes with odd names.
  Dependencies dependencies() const;
  /// False after a crash, whose cause may lie outside the project.
  bool isRepeatable() const { return !Parsers.hasCrashed(); }

private:
  ParseTask taskFor(const std::string &Path) const;
  void parseProject(Outcome &Result, const Progress &Report);
  std::vector<Unit> parseEdited(const std::vector<Edit> &Edits);
  void sumUp(Outcome &Result);

  const std::string &Root;
  const Config &Settings;
  const BuildFlags &Build;
  ProjectSources &Files;
  ParserPool Parsers;
  std::vector<Unit> Units;
};

} // namespace revz
