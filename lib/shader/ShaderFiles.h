#pragma once

#include "lib/shader/Directives.h"
#include "lib/shader/ShaderSource.h"

#include <deque>

namespace revz {

/// A shader and the files that it includes, numbered from 0, the shader itself. Its variants share them.
class ShaderFiles {
public:
  struct File {
    std::string Path;
    std::string_view Original;
    std::shared_ptr<const ScannedText> Scanned;
  };

  ShaderFiles(const ShaderSource &Source, Sources &Project);

  const ShaderSource &source() const { return Source; }
  uint32_t size() const { return static_cast<uint32_t>(Files.size()); }
  const File &operator[](uint32_t Index) const { return Files[Index]; }
  std::optional<uint32_t> include(const std::string &Spelling, uint32_t From);

  /// Which of the source's runs holds this offset of a file's text.
  uint32_t runAt(uint32_t Index, uint32_t Offset) const;
  /// Where bytes of a file's text are in the file as it is saved.
  Range locate(uint32_t Index, uint32_t Begin, uint32_t End) const;

private:
  std::optional<uint32_t> load(const std::string &Path);

  const ShaderSource &Source;
  Sources &Project;
  std::deque<File> Files;
  std::map<std::string, uint32_t> ByPath;
  std::map<std::pair<uint32_t, std::string>, std::optional<uint32_t>> Resolved;
};

} // namespace revz
