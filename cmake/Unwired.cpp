// Lets the program link while a stage is missing. The linker takes these only if revz_core has no definition.
#include "lib/engines/StringShaders.h"
#include "lib/host/HostParser.h"
#include "lib/shader/ShaderParser.h"

namespace revz {
using Defines = const std::vector<std::string> &;
static Parsed missing(const SourceFile &File) { return {{}, {{{File.path()}, "this build has no front end for it"}}}; }
[[gnu::weak]] bool mayBeShader(std::string_view) { return false; }
[[gnu::weak]] bool isShader(std::string_view, std::string_view) { return false; }
[[gnu::weak]] Parsed parseShader(const SourceFile &File, Defines, Sources &) { return missing(File); }
[[gnu::weak]] Parsed parseHost(const SourceFile &File, Defines, Sources &) { return missing(File); }
[[gnu::weak]] Parsed parseStringShaders(const SourceFile &, Defines, Sources &) { return {}; }
} // namespace revz
