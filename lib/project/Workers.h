// Clang, glslang and SPIRV-Tools each crash on some real files, so files are parsed in child processes.
#pragma once

#include "lib/project/FileParser.h"

namespace revz {

using Parser = Parsed (*)(const SourceFile &, const std::vector<std::string> &Defines, Sources &);

/// Belongs at the start of main. In a worker it serves the parent with Parse and never returns. A program
/// that does not call it parses in its own process.
void startAsWorkerIfAsked(int Count, char **Arguments, Parser Parse = parseFile);

} // namespace revz
