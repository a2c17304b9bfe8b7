#include "lib/project/FileParser.h"

#include "lib/engines/StringShaders.h"
#include "lib/host/HostParser.h"
#include "lib/links/ApiNames.h"
#include "lib/shader/ShaderParser.h"
#include "lib/source/Paths.h"
#include "lib/source/Words.h"

#include <algorithm>

namespace revz {

bool isHostPath(std::string_view Path) {
  return isOneOf(extensionOf(Path), {"c", "cc", "cpp", "cxx", "c++", "cppm", "ixx", "h", "hh", "hpp", "hxx",
                                     "h++", "inl", "ipp", "tpp", "txx", "tcc", "mm"});
}

bool mayBeSource(std::string_view Path) { return isHostPath(Path) || mayBeShader(Path); }

FileKind kindOf(const SourceFile &File) {
  if (mayBeShader(File.path()) && isShader(File.path(), File.text()))
    return FileKind::Shader;
  return isHostPath(File.path()) ? FileKind::Host : FileKind::Other;
}

/// UTF-16 without a byte order mark has zeros from its first line on, and so has nearly every binary file.
static bool isText(const SourceFile &File) {
  static constexpr size_t Opening = 256;
  return std::string_view(File.text()).substr(0, Opening).find('\0') == std::string_view::npos;
}

Parsed parseFile(const SourceFile &File, const std::vector<std::string> &Defines, Sources &Files) {
  const FileKind Kind = kindOf(File);
  if (Kind == FileKind::Other)
    return {};
  if (!isText(File))
    return {{},
            {{{File.path()},
              "the file holds zero bytes; save it as UTF-8, or as UTF-16 with a byte order mark"}}};
  if (Kind == FileKind::Shader)
    return parseShader(File, Defines, Files);

  Parsed Result = parseHost(File, Defines, Files);
  for (Unit &Host : Result.Units)
    Host.setApi(apiNamesIn(Host));
  Parsed Embedded = parseStringShaders(File, Files);
  std::ranges::move(Embedded.Units, std::back_inserter(Result.Units));
  std::ranges::move(Embedded.Gaps, std::back_inserter(Result.Gaps));
  return Result;
}

} // namespace revz
