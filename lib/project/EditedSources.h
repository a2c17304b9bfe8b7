#pragma once

#include "lib/flow/Graph.h"
#include "lib/rewrite/Edit.h"
#include "lib/source/SourceFile.h"

#include <map>

namespace revz {

/// The sources as they would be after some edits.
class EditedSources : public Sources {
public:
  EditedSources(const std::vector<Edit> &Edits, Sources &Original);

  const SourceFile *read(const std::string &Path) override;
  std::optional<std::string> resolveInclude(std::string_view Spelling, const std::string &From) override {
    return Original.resolveInclude(Spelling, From);
  }
  const std::vector<std::string> &paths() override { return Original.paths(); }

private:
  Sources &Original;
  std::map<std::string, SourceFile> Changed;
};

/// The edited files, and for each edit the first few shaders that use the edited code through an include.
/// Sorted.
std::vector<std::string> filesToParseAgain(const std::vector<Edit> &Edits, std::span<const Unit> Units);

} // namespace revz
