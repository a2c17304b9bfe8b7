#pragma once

#include "lib/flow/Graph.h"
#include "lib/links/ProgramIndex.h"

namespace revz {

/// Splits the host files into programs without a build system. A program is a `main`, or a folder of
/// sources that nothing else needs, with the headers that it includes and the sources that implement them.
class HostPrograms {
public:
  struct File {
    std::string_view Path;
    std::vector<const Unit *> Units;
    std::vector<size_t> Needs;
    ProgramSet Programs;
    bool HasEntry = false;
  };

  explicit HostPrograms(std::span<const Unit> Units);

  size_t count() const { return WithEntry.size(); }
  /// Whether the program's `main` is in view, so that all of it is.
  bool hasEntry(unsigned Program) const { return WithEntry[Program]; }
  const std::vector<File> &files() const { return Files; }
  /// Null if no host unit has this path.
  const File *find(std::string_view Path) const;
  /// The programs of a host file. For any other file, those of the host files nearest to it.
  const ProgramSet &at(std::string_view Path) const;
  std::vector<const Unit *> unitsOf(const ProgramSet &Programs) const { return ByProgram.in(Programs); }
  /// Path and the files that it includes, directly or not.
  std::vector<const File *> includedBy(std::string_view Path) const;

private:
  std::vector<size_t> includeClosure(size_t Start) const;
  void linkImplementation(size_t Source);
  void claim(size_t Start, unsigned Program);
  unsigned addProgram(bool HasEntry);
  void placeLeftovers();

  std::vector<File> Files;
  std::vector<std::vector<size_t>> Includes;
  std::unordered_map<std::string_view, size_t> ByPath;
  std::unordered_map<std::string_view, ProgramSet> ByFolder;
  ProgramIndex ByProgram;
  std::vector<bool> WithEntry;
  ProgramSet Nothing;
};

} // namespace revz
