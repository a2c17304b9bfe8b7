#include "lib/project/Outcome.h"

#include "lib/project/Inventory.h"
#include "lib/project/Limits.h"
#include "lib/project/ProjectSources.h"
#include "lib/source/Paths.h"

#include <algorithm>

namespace revz {

static void sortGaps(std::vector<Gap> &Gaps) {
  const auto Key = [](const Gap &Each) { return std::tie(Each.Where, Each.Reason); };
  std::ranges::sort(Gaps, {}, Key);
  const auto Repeats = std::ranges::unique(Gaps, {}, Key);
  Gaps.erase(Repeats.begin(), Repeats.end());
}

void describeFiles(const Inventory &Current, ProjectSources &Files, Outcome &Result) {
  const auto NoteOversized = [&](const std::string &Path) {
    Result.Failed.push_back(Path);
    Result.Gaps.push_back({{Path},
                           "the file is larger than " + std::to_string(MaxFileMebibytes) +
                               " MiB; if it holds no depth logic, add it to `exclude` in .revz.toml"});
  };
  for (const Inventory::File &Each : Current.Files) {
    Result.HostFiles += Each.Kind == FileKind::Host;
    Result.ShaderFiles += Each.Kind == FileKind::Shader;
    if (Each.IsOversized)
      NoteOversized(Each.Path);
    if (Each.IsMarked && (Each.Kind != FileKind::Other || extensionOf(Each.Path) == "cs"))
      Result.Marked.push_back(Each.Path);
  }
  for (const auto &[Path, File] : Files.loaded()) {
    if (Current.find(Path))
      continue;
    if (Files.isOversized(Path))
      NoteOversized(Path);
    if (extensionOf(Path) == "werl" && File.text().find("revz:") != std::string::npos)
      Result.Marked.push_back(Path);
  }
  std::ranges::sort(Result.Failed);
  std::ranges::sort(Result.Marked);
  sortGaps(Result.Gaps);
  Result.Vendored = Files.listing().Vendored;
}

} // namespace revz
