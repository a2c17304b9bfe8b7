// The fixture format, which docs/fixtures.md describes.
#pragma once

#include "tests/support/Sandbox.h"

#include <functional>
#include <set>

namespace revz::test {

using Arguments = std::vector<std::string>;

/// A finding or a gap, as a fixture's comment marks it.
struct Marker {
  std::string Path;
  int64_t Line = 0;
  std::string Kind; ///< `expect`, `expect-note` or `expect-unanalyzed`.
  std::string Rule;

  auto operator<=>(const Marker &) const = default;
};

struct Case {
  /// Name is the path from fixtures/, without `.case`.
  explicit Case(const std::string &Name);

  bool migrates() const { return Commands.back().front() == "migrate"; }
  bool rewrites() const;
  std::set<Marker> markers() const;

  /// The text of this case with other contents of its files.
  std::string text(const FileMap &NewBefore, const FileMap &NewAfter) const;
  /// Before, with exactly these markers.
  FileMap markedWith(const std::set<Marker> &Markers) const;

  std::string Path;
  std::string Header;
  std::vector<Arguments> Commands;
  std::vector<std::string> Order;
  FileMap Before;
  FileMap After;
};

/// The command as a fixture runs it: writing what it can, and reporting in JSON.
Arguments completed(Arguments Command);

/// What a JSON report holds.
std::set<Marker> markersOf(const llvm::json::Object &Report);

/// Sorted.
std::vector<std::string> caseNames();

/// Adds the test `Suite.Name`, with `_` for each character that GoogleTest's filters give a meaning.
void addTest(const char *Suite, std::string Name, std::function<void()> Body);

} // namespace revz::test
