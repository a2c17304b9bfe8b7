#pragma once

#include "lib/flow/Graph.h"
#include "lib/source/SourceFile.h"

namespace revz {

/// The engine that a shader is written for, by its extension, its dialect and the files beside it.
Dialect engineOfShader(const std::string &Path, std::string_view Text, Sources &Files);

/// The engine that owns the depth convention, by the project's files. Such a project is reversed already,
/// and only what is still forward in it must change.
Dialect engineOfProject(const std::vector<std::string> &Paths);

} // namespace revz
