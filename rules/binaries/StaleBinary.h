// The one rule that runs after the others, since it depends on which of their edits are made.
#pragma once

#include "lib/flow/Graph.h"
#include "lib/flow/Site.h"
#include "lib/source/SourceFile.h"

#include <set>

namespace revz {

/// For each shader file, the files that it includes, directly or not.
using ShaderIncludes = std::vector<std::pair<std::string, std::vector<std::string>>>;

ShaderIncludes shaderIncludesOf(std::span<const Unit> Units);

/// A site for each compiled shader in the project whose source is among Changed, or includes one that is.
std::vector<Site> findStaleBinaries(const std::set<std::string> &Changed, const ShaderIncludes &Shaders,
                                    Sources &Files);

} // namespace revz
