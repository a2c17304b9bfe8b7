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

  /// Starts a worker now, so that it is ready by the time the changed files are known.
  void expectWork() { Parsers.startWorker(); }
  /// Parses the project, the first time that it is called.
  std::span<const Unit> parse(const Progress &Report);
  /// Lets Use fill in an analysis of all parsed files but the sorted SetAside, and sums up. Once only.
  Outcome run(Command Mode, const std::function<void(Analysis &)> &Use,
              const std::vector<std::string> &SetAside = {});
  /// The files that the run read besides the sources, such as engine assets and includes with odd names.
  Dependencies dependencies() const;
  /// False after a crash, whose cause may lie outside the project.
  bool isRepeatable() const { return !Parsers.hasCrashed(); }

private:
  ParseTask taskFor(const std::string &Path) const;
  std::vector<Unit> parseEdited(const std::vector<Edit> &Edits);
  void sumUp();

  const std::string &Root;
  const Config &Settings;
  const BuildFlags &Build;
  ProjectSources &Files;
  ParserPool Parsers;
  bool IsParsed = false;
  std::vector<Unit> Units;
  Outcome Result;
};

} // namespace revz
