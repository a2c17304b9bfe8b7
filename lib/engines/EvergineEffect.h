#pragma once

#include "lib/shader/ShaderSource.h"

namespace revz {

/// A tag at the start of a line: `[DepthFunction Less]`, `[Begin_Pass:Default]`.
struct EffectTag {
  std::string_view Name;
  std::string_view Value;
  uint32_t Begin = 0;
  uint32_t End = 0;
};

/// The parts point into Text.
std::vector<EffectTag> effectTagsOf(const std::string &Text);

/// A shader for each pass of one of Evergine's effects, or one for a library.
std::vector<ShaderSource> evergineShadersOf(ShaderSource Whole, Sources &Files);

} // namespace revz
