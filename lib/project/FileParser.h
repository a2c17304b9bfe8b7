// Chooses the front end for a file.
#pragma once

#include "lib/flow/Graph.h"
#include "lib/source/SourceFile.h"

namespace revz {

/// Whether Path has the extension of C or C++. Such a header may still turn out to be a shader.
bool isHostPath(std::string_view Path);

/// Whether a file with this name has to be read.
bool mayBeSource(std::string_view Path);

enum class FileKind : uint8_t { Other, Host, Shader };

FileKind kindOf(const SourceFile &File);

/// Parses File in this process, which the parsers may crash.
Parsed parseFile(const SourceFile &File, const std::vector<std::string> &Defines, Sources &Files);

} // namespace revz
