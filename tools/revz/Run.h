#pragma once

#include "lib/report/Report.h"
#include "lib/report/Triage.h"
#include "tools/revz/Commands.h"

namespace revz {

/// Opens the project, after undoing what a killed run left half written.
std::unique_ptr<Project> openProject(const ProjectOptions &Input);

/// An analyzed project, and the steps that `check` and `migrate` both take with it.
struct Run {
  Run(std::unique_ptr<Project> Opened, Command Mode);

  Standing standing() const { return Found.Chosen.Project; }
  /// Decides which tasks are done. See chooseTasks.
  void choose(std::vector<Task> &Tasks, Fix Least) const;
  /// A task for each compiled shader that the tasks which are done put out of date.
  std::vector<Task> staleBinaries(const std::vector<Task> &Tasks) const;
  std::vector<Camera> requestedCameras() const;
  /// `path:line`.
  std::string placeOf(const Span &Where) const;
  /// Whether a parser crashed or passed a limit on a requested file.
  bool hasFailed() const;
  /// The findings, with these gaps and a summary of what was read and what was not.
  Report report(const std::vector<Task> &Tasks, const std::vector<Gap> &Gaps) const;

  std::unique_ptr<Project> Tree;
  Command Mode;
  Outcome Found;
  Triage Sorter;
};

} // namespace revz
