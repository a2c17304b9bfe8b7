#pragma once

#include "lib/project/Cache.h"
#include "lib/project/WorkerProcess.h"

#include <atomic>
#include <deque>
#include <functional>
#include <future>

namespace revz {

struct ParsedFile {
  Parsed Code;
  /// The parser crashed or the file passed a limit. Its gap says which.
  bool Failed = false;
};

/// Parses files on every core, or takes their results from the cache.
class ParserPool {
public:
  ParserPool(const Cache &Stored, unsigned Jobs, WorkerLimits Limits);

  /// The results are in the order of the Tasks, however the work was shared out. With a BundleName they are
  /// cached together, which is quicker to load the next time.
  std::vector<ParsedFile> parse(std::vector<ParseTask> Tasks, Sources &Files,
                                const std::string &BundleName = "",
                                const std::function<void(size_t, size_t)> &Report = {});
  void startWorker() { Workers.front().start(); }
  bool hasCrashed() const { return Crashed; }

private:
  /// Calls Work with each index below Count and an idle worker, on several threads.
  void share(size_t Count, const std::function<void(size_t, WorkerProcess &)> &Work);

  const Cache &Stored;
  std::deque<WorkerProcess> Workers;
  uint32_t Generation = 0;
  std::atomic<bool> Crashed = false;
  /// The cache is written while the rules run. Destroying these waits for it.
  std::vector<std::future<void>> Saving;
};

} // namespace revz
