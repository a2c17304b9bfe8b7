// From the sites that the rules found to the tasks that a command reports.
#pragma once

#include "lib/project/Config.h"
#include "lib/project/Outcome.h"
#include "lib/rewrite/Comments.h"
#include "lib/rewrite/Task.h"

namespace revz {

/// In the order of the source, with repeats merged.
std::vector<Task> orderedTasks(std::vector<Task> Tasks);

/// Applies revz's comments and the project's settings to an analysis.
class Triage {
public:
  Triage(const Outcome &Found, const Config &Settings, Sources &Files);

  /// The selected sites that nothing silences, the pending ones, and the comments that do nothing.
  std::vector<Task> forCheck(const std::vector<Site> &Selected) const;
  /// The same without the comments. The settings cannot turn off a site that affects the picture.
  std::vector<Task> forMigration(const std::vector<Site> &Selected) const;
  /// At least one task for each pending mark. It has a fix only if its site is yet to be mirrored.
  std::vector<Task> pending() const;

private:
  const std::vector<Comment> &commentsOn(const Site &Place) const;
  bool isSilenced(const Site &Place) const;
  bool isMarked(const Site &Place) const;
  bool awaitsMirror(const Site &Place, const Comment &Mark) const;
  void addPending(std::vector<Task> &Tasks, const Comment &Mark, const std::string &Rule) const;
  std::string faultOf(const Comment &Note) const;
  void addRated(std::vector<Task> &Tasks, const Site &Place, bool Configurable) const;

  const Config &Settings;
  const std::vector<Gap> &Gaps;
  std::map<std::string, std::vector<Comment>> CommentsByPath;
  std::map<std::string, std::vector<const Site *>> SitesByPath; ///< Only for files with comments.
};

} // namespace revz
