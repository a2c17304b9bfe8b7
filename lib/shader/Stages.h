#pragma once

#include "lib/shader/Outline.h"
#include "lib/shader/ShaderSource.h"

namespace revz {

/// The stage that an extension declares: `a.vert`, `a.frag.glsl`.
Stage stageOfExtension(std::string_view Path);
/// The stage that a name suggests: `a_vertex`, `blurCS`.
Stage stageOfName(std::string_view Name);

/// Gives each entry point the tag `stage`, whose value is `vertex`, `tess_control`, `tess_evaluation`,
/// `geometry`, `mesh`, `fragment` or `compute`. Returns the stage of the whole, unless there are several.
Stage markEntryPoints(const ShaderTokens &Shader, const ShaderSource &Source,
                      std::vector<Declaration> &Outline);

} // namespace revz
