// One function per subcommand, each in its own file. Only Main.cpp sees CLI11, which is slow to compile.
#pragma once

#include "lib/project/Project.h"

namespace revz {

enum class Exit { Done = 0, WorkLeft = 1, CouldNotRun = 2 };

/// What `check` and `migrate` share.
struct RunOptions {
  ProjectOptions Input;
  std::string Format = "text";
  bool Unsafe = false;
  bool Verbose = false;

  Fix leastTrust() const { return Unsafe ? Fix::Review : Fix::Exact; }
};

struct CheckOptions : RunOptions {
  bool Write = false;
  bool Diff = false;
  std::string Baseline;
  bool UpdateBaseline = false;
};

struct MigrateOptions : RunOptions {
  std::string Output;
  bool Write = false;
  bool Partial = false;
  bool Backup = false;
};

Exit runCheck(const CheckOptions &Options);
Exit runMigrate(const MigrateOptions &Options);
/// Subject is a rule, `FILE:LINE`, or empty for the list of rules.
Exit runExplain(const std::string &Subject, ProjectOptions Input);
Exit runInit(const ProjectOptions &Input, bool Hook);

} // namespace revz
