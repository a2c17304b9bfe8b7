#pragma once

#include "lib/flow/Graph.h"

namespace revz {

/// The name of the file's shading language, if it is one that revz does not read. Else empty.
std::string_view unreadLanguageOf(std::string_view Path);

/// GLSL or HLSL, by content before extension.
Language shaderLanguageOf(std::string_view Path, const std::string &Text);

/// Whether a shader's file is written to be included by C++, as string literals.
bool isWrappedInStrings(const std::string &Text);

/// Whether text of unknown origin has functions in GLSL or HLSL. A header of declarations alone may be shared
/// with C++, and is read with each shader that includes it anyway.
bool looksLikeShader(const std::string &Text);

} // namespace revz
