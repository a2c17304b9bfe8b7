#pragma once

#include "lib/project/CompileDatabase.h"
#include "lib/project/ParserPool.h"
#include "lib/project/Project.h"
#include "lib/project/ProjectSources.h"

namespace revz {

/// What an opened project lends to one analysis.
struct RunInput {
  const std::string &Root;
  const Config &Settings;
  const BuildFlags &Build;
  ProjectSources &Files;
  ParserPool &Parsers;
  const ProjectOptions &Options;
  Command Mode;
};

} // namespace revz
