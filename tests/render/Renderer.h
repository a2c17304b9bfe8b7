#pragma once

#include "tests/render/Frame.h"

namespace revz {

enum class GraphicsApi : uint8_t { OpenGl, Vulkan };

struct Drawing {
  Frame Captured;
  std::string Printed;
};

/// A copy of a program of fixtures/render in a git repository of its own, under build/tests/render/work.
/// It stays there after the test, with its patch and its frames. A step that fails throws.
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
  struct Outcome {
    int Status;
    std::string Out;
    std::string Log;
  };

  Outcome run(const std::vector<std::string> &Command) const;
  std::string mustRun(const std::vector<std::string> &Command) const;
  void rebuild() const;
  Drawing draw(const std::filesystem::path &Build, const std::string &Label,
               const std::string &Argument) const;

  std::string Name;
  GraphicsApi Api;
  std::filesystem::path Work;
  std::filesystem::path Source;
};

} // namespace revz
