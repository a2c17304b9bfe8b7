#pragma once

#include "lib/flow/Graph.h"
#include "lib/source/SourceFile.h"

namespace revz {

/// The engine that a shader is written for, by its extension, its dialect and the files beside it.
Dialect engineOfShader(const std::string &Path, std::string_view Text, Sources &Files);

/// The folders that are an engine's project or plugin. There the engine owns the depth convention and is
/// reversed already, so only what is still forward must change.
class EngineFolders {
public:
  explicit EngineFolders(const std::vector<std::string> &Paths);

  Dialect engineAt(std::string_view Path) const;

private:
  std::vector<std::pair<std::string, Dialect>> Folders;
};

} // namespace revz
