#pragma once

#include "lib/apis/ApiCalls.h"
#include "rules/Rules.h"

namespace revz {

/// The API tables as the rules share them: `Run.shared<ProjectApis>()`.
struct ProjectApis : ApiCalls {
  explicit ProjectApis(const Analysis &Run) : ApiCalls(Run.Code, Run.Settings.Text) {}
};

} // namespace revz
