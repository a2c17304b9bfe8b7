#include "lib/shader/ShaderFiles.h"

#include <algorithm>

namespace revz {

ShaderFiles::ShaderFiles(const ShaderSource &Source, Sources &Project) : Source(Source), Project(Project) {
  Files.push_back({Source.Path, Source.Text, scanDirectives(Source.Text)});
  ByPath.emplace(Source.Path, 0);
}

std::optional<uint32_t> ShaderFiles::load(const std::string &Path) {
  if (const auto Found = ByPath.find(Path); Found != ByPath.end())
    return Found->second;
  const SourceFile *Read = Project.read(Path);
  if (!Read)
    return std::nullopt;
  Files.push_back({Path, Read->text(), scanDirectives(Read->text())});
  return ByPath[Path] = size() - 1;
}

std::optional<uint32_t> ShaderFiles::include(const std::string &Spelling, uint32_t From) {
  const auto [Entry, IsNew] = Resolved.try_emplace({From, Spelling});
  if (IsNew) {
    const std::string &Includer = Files[From].Path;
    if (const std::optional<std::string> Path = Source.ResolveInclude
                                                    ? Source.ResolveInclude(Spelling, Includer)
                                                    : Project.resolveInclude(Spelling, Includer))
      Entry->second = load(*Path);
  }
  return Entry->second;
}

uint32_t ShaderFiles::runAt(uint32_t Index, uint32_t Offset) const {
  if (Index != 0 || Source.Runs.empty())
    return 0;
  const auto After = std::ranges::upper_bound(Source.Runs, Offset, {}, &TextRun::TextBegin);
  return static_cast<uint32_t>(After - Source.Runs.begin() - 1);
}

Range ShaderFiles::locate(uint32_t Index, uint32_t Begin, uint32_t End) const {
  if (Index != 0 || Source.Runs.empty())
    return {Index, Begin, End};
  const auto InFile = [&](uint32_t Offset) {
    const TextRun &Run = Source.Runs[runAt(0, Offset)];
    return Run.FileBegin + (Offset - Run.TextBegin);
  };
  const uint32_t First = InFile(Begin);
  return {0, First, Begin < End ? std::max(First, InFile(End - 1) + 1) : First};
}

} // namespace revz
