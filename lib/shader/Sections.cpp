#include "lib/shader/Sections.h"

#include "lib/shader/Limits.h"
#include "lib/shader/RawLexer.h"
#include "lib/shader/Stages.h"
#include "lib/source/Words.h"

#include <llvm/ADT/StringExtras.h>

namespace revz {
namespace {

struct Section {
  Stage ShaderStage;
  size_t Begin, HeadingEnd, End;
};

Stage stageOfHeading(llvm::StringRef Line) {
  constexpr size_t LongestHeading = 60;
  if (Line.size() > LongestHeading || Line.empty() || !llvm::StringRef("#@[-").contains(Line.front()))
    return Stage::Unknown;
  if (Line.starts_with("@vs ") || Line.starts_with("@fs ") || Line.starts_with("@cs "))
    return stageOfName(Line.substr(1, 2));
  std::vector<std::string> Words = wordsOf(Line);
  std::erase_if(Words,
                [](const std::string &Word) { return isOneOf(Word, {"pragma", "shader", "type", "stage"}); });
  // `[shader("vertex")]` is an attribute of one function, not a heading.
  const bool IsHeading = Words.size() == 1 && !Line.contains(';') && !Line.starts_with("[shader(") &&
                         (Line.front() != '-' || Line.starts_with("-- "));
  return IsHeading ? stageOfName(Words[0]) : Stage::Unknown;
}

} // namespace

std::vector<ShaderSource> sectionsOf(ShaderSource Whole) {
  std::vector<Section> Sections;
  for (const llvm::StringRef Raw : llvm::split(Whole.Text, '\n')) {
    const llvm::StringRef Line = Raw.trim();
    const size_t Begin = Raw.data() - Whole.Text.data();
    const Stage Named = stageOfHeading(Line);
    if ((Named != Stage::Unknown || Line == "@end") && !Sections.empty())
      Sections.back().End = std::min(Sections.back().End, Begin);
    if (Named != Stage::Unknown)
      Sections.push_back({Named, Begin, Begin + Raw.size(), Whole.Text.size()});
  }
  if (Sections.size() < 2 || Sections.size() > MaxShaderSections)
    return {std::move(Whole)};
  std::vector<ShaderSource> Shaders;
  for (const Section &Own : Sections) {
    ShaderSource &Shader = Shaders.emplace_back(Whole);
    Shader.ShaderStage = Own.ShaderStage;
    for (const Section &Each : Sections)
      blank(Shader.Text, Each.Begin, &Each == &Own ? Each.HeadingEnd : Each.End);
  }
  return Shaders;
}

} // namespace revz
