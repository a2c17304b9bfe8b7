#pragma once

#include "lib/project/Limits.h"
#include "lib/project/Outcome.h"
#include "rules/Rules.h"

namespace revz {

/// The command line's part of the settings. Paths are as typed: absolute, or from the working directory.
struct ProjectOptions {
  std::string WorkingDirectory;   ///< Empty for that of the process.
  std::vector<std::string> Paths; ///< They choose the root and narrow the report. Each must exist.
  std::string BuildDirectory;     ///< Holds compile_commands.json.
  std::vector<std::string> IncludePaths;
  std::vector<std::string> Defines;
  unsigned Jobs = 0; ///< Zero for one per core.
  bool UseCache = true;
  bool Staged = false; ///< Read the files from git's index.
  bool KeepShadowForward = false;
  bool InfiniteFar = false;
  bool OffersEdits = false;
  WorkerLimits Limits;
};

/// Told how many files have been parsed. Calls never overlap, but may come from any thread.
using Progress = std::function<void(size_t Done, size_t Total)>;

/// A source tree with its settings, and the pipeline from its files to sites.
class Project {
public:
  /// Throws Error for a missing path or a faulty `.revz.toml`.
  explicit Project(const ProjectOptions &Options);
  ~Project();

  /// Absolute, without symbolic links, with `/`.
  const std::string &root() const;
  const Config &config() const;
  Sources &sources();

  /// A path as typed, from the root. Throws Error if it is missing or outside the project.
  std::string projectPath(const std::string &Typed) const;
  /// A path from the root, as seen from the working directory.
  std::string displayPath(const std::string &Path) const;
  /// Whether Path lies in one of ProjectOptions::Paths, or none was given.
  bool isRequested(const std::string &Path) const;

  /// Parses what the cache lacks and runs the rules. Throws Error for a file that cannot be read.
  Outcome analyze(Command Mode, const Progress &Report = {});
  /// Lends Use the graph and its links, before any rule has run.
  void inspect(Command Mode, const std::function<void(Analysis &)> &Use, const Progress &Report = {});

  /// Under ProjectOptions::Staged: whether the index differs from the last commit in this file.
  bool isStaged(const std::string &Path) const;
  /// Under ProjectOptions::Staged: whether the file on disk differs from the index.
  bool hasUnstagedChanges(const std::string &Path) const;
  /// Under ProjectOptions::Staged: the project as last committed, once only, or null before the first commit.
  /// A finding outside the staged files is the staged change's doing if that project has none with its rule
  /// and span.
  std::unique_ptr<Project> lastCommit() const;

private:
  struct State;
  explicit Project(std::unique_ptr<State> Opened);

  std::unique_ptr<State> Self;
};

} // namespace revz
