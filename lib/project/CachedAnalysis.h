#pragma once

#include "lib/project/Pipeline.h"

namespace revz {

/// Gets an outcome with the least work: whole from the cache, or by bringing the last run's up to date.
class CachedAnalysis {
public:
  /// Takes stock of the sources.
  CachedAnalysis(const RunInput &Given, const Cache &Stored);

  /// The outcome of a run on these very files, if there has been one.
  std::optional<Outcome> recall() const;
  /// Runs the pipeline. Storing ends when the cache has the outcome, and with IsLatest all else that the next
  /// run can start from.
  Outcome compute(const Progress &Report, bool IsLatest, std::shared_future<void> &Storing) &&;

private:
  RunInput In;
  const Cache &Stored;
  std::string LastRunName;
  Cache::Bundle LastRun;
  Inventory Earlier, Current;
  std::string OutcomeKey;
};

} // namespace revz
