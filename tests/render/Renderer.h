#pragma once

#include "tests/render/Frame.h"
#include "tests/support/Sandbox.h"

namespace revz {

enum class GraphicsApi : uint8_t { OpenGl, Vulkan };

struct Drawing {
  Frame Captured;
  std::string Printed;
};

/// A copy of a program of fixtures/render in a git repository of its own. A step that fails throws.
/// The patch and the frames stay in build/tests/render/results, under the name of the test.
class Renderer {
public:
  Renderer(std::string Name, GraphicsApi Api);

  /// Applies the patch of `revz migrate` and rebuilds. Nothing may be left pending, `revz check` must then
  /// find no error, and a second migration nothing to do.
  void migrate(const std::vector<std::string> &Options = {}) const;
  /// Runs a sed script over all sources and rebuilds.
  void rewriteWithSed(const std::string &Script) const;

  Drawing drawOriginal(const std::string &Argument = "") const;
  Drawing drawChanged(const std::string &Argument = "") const;

private:
  std::string run(const std::string &Script, const std::vector<std::string> &Arguments = {}) const;
  void rebuild() const;
  Drawing draw(const std::string &Build, const std::string &Label, const std::string &Argument) const;

  std::string Name;
  GraphicsApi Api;
  test::Sandbox Copy;
  std::filesystem::path Results;
};

} // namespace revz
