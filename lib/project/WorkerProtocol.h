// The parent sends a ParseTask and the file's text. The worker asks for what else it needs, which keeps all
// file access in the parent, and ends with Done.
#pragma once

#include "lib/project/Dependencies.h"
#include "lib/project/Workers.h"

namespace revz {

/// Followed by the channel's handle and the two WorkerLimits.
inline constexpr std::string_view WorkerFlag = "--internal-worker";

struct ParseTask {
  std::string Path;
  std::vector<std::string> Defines;
  /// Changes when files get another text.
  uint32_t Generation = 0;
  /// With no Path: the language of a shader that may come. That gets no answer.
  Language Expected = Language::Cpp;
};

inline auto fieldsOf(ParseTask &Value) {
  auto &[Path, Defines, Generation, Expected] = Value;
  return std::tie(Path, Defines, Generation, Expected);
}

enum class Request : uint8_t {
  Read,    ///< A path. Answered with whether it exists, and its text.
  Resolve, ///< A spelling and a path. Answered with a path, empty for none.
  List,    ///< Answered with all paths.
  Done,    ///< What performTask returned.
};

/// A worker's own reasons to exit.
enum WorkerExit : uint8_t { OutOfTime = 101, OutOfMemory = 102 };

/// Gives Done, a hash of all that the result rests on, the Dependencies as one string, whether the file was
/// refused, and what was Parsed.
std::string performTask(const ParseTask &Job, Sources &Files);

/// Whether this program has called startAsWorkerIfAsked.
bool canStartWorkers();

} // namespace revz
