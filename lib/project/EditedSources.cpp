#include "lib/project/EditedSources.h"

#include "lib/rewrite/Rewriter.h"

#include <set>

namespace revz {
namespace {

/// A common header has hundreds of includers, which nearly all see it alike.
constexpr size_t IncludersPerEdit = 4;

struct EditedPlace {
  const Span *Where;
  std::set<std::string_view> Includers;
};

/// Whether the unit has code at Where, in the file whose path is its string File.
bool hasCodeAt(const Unit &Shader, uint32_t File, const Span &Where) {
  for (const Node Declaration : Shader.root()) {
    const Range &Whole = Declaration.data().Whole;
    if (Whole.File == File && Whole.Begin <= Where.End && Where.Begin <= Whole.End &&
        !Declaration.is(Op::Branch))
      return true;
  }
  return false;
}

} // namespace

EditedSources::EditedSources(const std::vector<Edit> &Edits, Sources &Original) : Original(Original) {
  for (auto &[Path, Edited] : applyEdits(Edits, Original))
    Changed.emplace(Path, SourceFile::ofText(Path, std::move(Edited.Text)));
}

const SourceFile *EditedSources::read(const std::string &Path) {
  const auto Found = Changed.find(Path);
  return Found == Changed.end() ? Original.read(Path) : &Found->second;
}

std::vector<std::string> filesToParseAgain(const std::vector<Edit> &Edits, std::span<const Unit> Units) {
  std::set<std::string_view> Chosen;
  std::unordered_map<std::string_view, std::vector<EditedPlace>> PlacesByFile;
  for (const Edit &Change : Edits) {
    Chosen.insert(Change.Where.Path);
    PlacesByFile[Change.Where.Path].push_back({&Change.Where, {}});
  }
  for (const Unit &Shader : Units)
    for (uint32_t File = 1; Shader.isShader() && File < Shader.stringCount(); ++File) {
      const auto Places = PlacesByFile.find(Shader.string(File));
      if (Places == PlacesByFile.end() || Places->first == Shader.path())
        continue;
      for (EditedPlace &Place : Places->second)
        if (Place.Includers.size() < IncludersPerEdit && hasCodeAt(Shader, File, *Place.Where)) {
          Place.Includers.insert(Shader.path());
          Chosen.insert(Shader.path());
        }
    }
  return {Chosen.begin(), Chosen.end()};
}

} // namespace revz
