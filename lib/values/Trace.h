#pragma once

#include "lib/values/Flow.h"

namespace revz {

/// The units that share a pipeline with a shader unit.
using PipelineOf = llvm::function_ref<std::vector<const Unit *>(const Unit &)>;

/// Evaluates the shaders among Units, stage by stage, and the host functions that compute with depth.
void traceValues(const Program &Code, const UnitList &Units, PipelineOf Pipeline, Flow &Out);

} // namespace revz
