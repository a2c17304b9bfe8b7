#pragma once

#include "lib/flow/Program.h"

#include <map>

namespace revz {

/// An expression, and what it stands for in each caller on the way: `ID`, then `shader`.
using Aliases = std::vector<Node>;

/// What is bound while one OpenGL program is current.
struct GlDraw {
  Aliases Shader;
  std::map<int, Aliases> Textures; ///< By unit.
  bool IsDrawn = false;            ///< Otherwise these are the bindings made for a draw that is not in view.
};

/// Runs through a function and the wrappers that it calls, in statement order.
std::vector<GlDraw> traceGlDraws(const Program &Code, Node Function);

} // namespace revz
