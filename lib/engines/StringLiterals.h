#pragma once

#include "lib/shader/ShaderSource.h"

namespace revz {

/// The text of each series of string literals in a C or C++ file, labelled with the variable that holds it.
/// A series runs through the file's own macros, `+`, `+=`, `<<` and the lines of an array.
std::vector<ShaderSource> joinedStringsOf(const SourceFile &Host);

} // namespace revz
