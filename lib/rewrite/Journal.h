#pragma once

#include "lib/rewrite/Plan.h"

namespace revz {

/// The folder `.revz-journal`, locked for as long as this object lives. For step N it holds `N.old` and,
/// until that is installed, `N.new`. While it holds `steps.json`, the project may be half written.
class Journal {
public:
  enum Opening : uint8_t { Start, Resume };

  Journal(std::string Root, Opening How);
  Journal(const Journal &) = delete;
  ~Journal();

  static bool existsIn(const std::string &Root);

  /// Adds a step. Its files take the mode and owner of the project file ModeOf, if that exists.
  void stage(const FileChange &Change, const std::string &ModeOf);
  void begin();
  void install(size_t Index);
  void commit();
  /// Restores what was installed, removes the folder, and tells whether writing had begun.
  bool undo();

private:
  struct Step {
    std::string Path;
    std::string NewHash;
  };

  std::string slot(size_t Index, const char *Version) const;
  void readSteps();
  void restore(size_t Index);
  void removeFolder();

  std::string Root;
  std::string Folder;
  std::vector<Step> Steps;
  int Lock = -1;
};

} // namespace revz
