#pragma once

#include "lib/project/Cache.h"
#include "lib/project/WorkerProcess.h"

#include <atomic>
#include <deque>
#include <functional>
#include <future>
#include <llvm/ADT/StringSet.h>

namespace revz {

struct ParseOrder {
  ParseTask Job;
  uint64_t Digest = 0; ///< Of the file.
  uint32_t Size = 0;
  bool IsShader = false;
  /// The identity of the result that the last run had, if that listed the same files.
  uint64_t Resolved = 0;
};

struct ParsedFile {
  Parsed Code;
  /// The parser crashed or the file passed a limit. Its gap says which.
  bool Failed = false;
  /// A hash of all that the result rests on.
  uint64_t Identity = 0;
};

/// Parses files on every core, or takes their results from the cache. It serves one thread at a time.
class ParserPool {
public:
  ParserPool(Cache Stored, unsigned Lanes, WorkerLimits Limits);

  /// Starts a worker now, so that it is ready by the time the changed files are known.
  void expectWork() { Workers.front().start(); }
  void expectShader(Language Lang) { Workers.front().warmUp(Lang); }
  /// The results of the whole project are cached together under this name, which is quicker to load.
  void openBundle(std::string Name);
  /// The results are in the order of the Orders, however the work was shared out. The Unchanged files have
  /// the text that they had in the last run.
  std::vector<ParsedFile> parse(std::vector<ParseOrder> Orders, Sources &Files,
                                const llvm::StringSet<> &Unchanged = {},
                                const std::function<void(size_t, size_t)> &Report = {});
  /// The earlier result that Order names as Resolved, if it is still in the cache.
  std::optional<ParsedFile> recall(const ParseOrder &Order) const;
  /// Starts to write the results of the last parse to the cache, over earlier ones.
  void save(bool IsWholeProject);
  /// Lets the workers go, with their memory.
  void dismiss();
  bool hasCrashed() const { return Crashed; }

private:
  enum class Origin : uint8_t { Nowhere, Bundle, OwnFile, Worker };
  struct Reply {
    std::string Key;
    Origin From = Origin::Nowhere;
    wire::SharedBytes Bytes;
  };

  Cache Stored;
  std::string BundleName;
  Cache::Bundle Bundled;
  std::deque<WorkerProcess> Workers;
  uint32_t Generation = 0;
  std::atomic<bool> Crashed = false;
  std::vector<Reply> Replies;
  /// The cache is written while the rules run. Destroying these waits for it.
  std::vector<std::future<void>> Saving;
};

} // namespace revz
