#pragma once

#include "lib/source/SourceFile.h"

#include <map>

namespace revz::test {

/// A project in memory, whose includes are spelled from its root.
class MemorySources : public Sources {
public:
  explicit MemorySources(const std::map<std::string, std::string> &Bytes = {}) {
    for (const auto &[Path, Text] : Bytes) {
      Files.try_emplace(Path, Path, Text);
      Paths.push_back(Path);
    }
  }

  const SourceFile *read(const std::string &Path) override {
    const auto Found = Files.find(Path);
    return Found == Files.end() ? nullptr : &Found->second;
  }
  std::optional<std::string> resolveInclude(std::string_view Spelling, const std::string &) override {
    const std::string Path(Spelling);
    return Files.contains(Path) ? std::optional(Path) : std::nullopt;
  }
  const std::vector<std::string> &paths() override { return Paths; }

private:
  std::map<std::string, SourceFile> Files;
  std::vector<std::string> Paths;
};

} // namespace revz::test
