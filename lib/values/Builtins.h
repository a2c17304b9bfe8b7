#pragma once

#include "lib/flow/Graph.h"

namespace revz {

/// What a built-in variable, or a variable with a semantic, means to the pipeline.
enum class Meaning : uint8_t {
  None,
  Position,  ///< The clip position; in a fragment shader, the window position.
  FragCoord, ///< The window position.
  FragDepth,
  Colour,
  StageInput, ///< Holds the outputs of the stage before.
  StageOutput,
};

struct Builtin {
  std::string_view Name;
  std::string_view Type;
  Meaning Means = Meaning::None;
  Dialect Engine = Dialect::Plain; ///< Plain stands for all.
};

const Builtin *findBuiltin(std::string_view Name, Dialect Engine);

/// Which argument of one of an engine's functions is raw depth.
std::optional<size_t> depthArgumentOf(std::string_view Function);

/// Whether this is a matrix that Unity keeps in OpenGL's forward convention on every platform.
bool staysForward(std::string_view Matrix);

/// The meaning of a Var, Param or Function by its semantic.
Meaning meaningOf(Node Declaration, bool IsOutput);

} // namespace revz
