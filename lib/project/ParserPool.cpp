#include "lib/project/ParserPool.h"

#include "lib/project/Wire.h"

#include <algorithm>
#include <future>
#include <llvm/Support/Threading.h>
#include <mutex>

namespace revz {
namespace {

/// Lets several threads use one set of sources.
class LockedSources : public Sources {
public:
  explicit LockedSources(Sources &Inner) : Inner(Inner) {}

  const SourceFile *read(const std::string &Path) override {
    const std::lock_guard Lock(Mutex);
    return Inner.read(Path);
  }
  std::optional<std::string> resolveInclude(std::string_view Spelling, const std::string &From) override {
    const std::lock_guard Lock(Mutex);
    return Inner.resolveInclude(Spelling, From);
  }
  const std::vector<std::string> &paths() override { return Inner.paths(); }

private:
  Sources &Inner;
  std::mutex Mutex;
};

std::string keyOf(const ParseTask &Job, Sources &Files) {
  return wire::Writer::of(Job.Path, Job.Defines, Files.read(Job.Path)->digest());
}

/// None if Reply is cut short, or rests on something that has changed in Current.
std::optional<ParsedFile> decode(std::string_view Reply, Sources *Current) {
  wire::Reader In(Reply);
  Request Done{};
  Dependencies Used;
  ParsedFile File;
  if (In.into(Done, Used) && (!Current || Used.holdIn(*Current)) && In.into(File.Failed, File.Code))
    return File;
  return std::nullopt;
}

ParsedFile failure(const ParseTask &Job, std::string Why) {
  ParsedFile File{.Failed = true};
  File.Code.Gaps.push_back({{Job.Path}, std::move(Why)});
  return File;
}

} // namespace

ParserPool::ParserPool(const Cache &Stored, unsigned Jobs, WorkerLimits Limits) : Stored(Stored) {
  static constexpr unsigned MaxJobs = 256;
  const unsigned Wanted = Jobs ? Jobs : llvm::hardware_concurrency().compute_thread_count();
  // The parsers are not safe to run on two threads of one process.
  for (unsigned Left = canStartWorkers() ? std::min(Wanted, MaxJobs) : 1; Left > 0; --Left)
    Workers.emplace_back(Limits);
}

void ParserPool::share(size_t Count, const std::function<void(size_t, WorkerProcess &)> &Work) {
  std::atomic<size_t> Next = 0;
  const auto Lane = [&](size_t Number) {
    for (size_t At = Next++; At < Count; At = Next++)
      Work(At, Workers[Number]);
  };
  std::vector<std::future<void>> Others;
  for (size_t Number = 1; Number < std::min(Count, Workers.size()); ++Number)
    Others.push_back(std::async(std::launch::async, Lane, Number));
  Lane(0);
  for (std::future<void> &Other : Others)
    Other.get();
}

std::vector<ParsedFile> ParserPool::parse(std::vector<ParseTask> Tasks, Sources &Unlocked,
                                          const std::function<void(size_t, size_t)> &Report) {
  LockedSources Files(Unlocked);
  std::vector<ParsedFile> Results(Tasks.size());
  std::vector<std::pair<size_t, size_t>> MissingBySize;
  std::mutex Mutex;
  share(Tasks.size(), [&](size_t At, WorkerProcess &) {
    const std::optional<std::string> Reply = Stored.load(keyOf(Tasks[At], Files));
    if (std::optional<ParsedFile> Known = Reply ? decode(*Reply, &Files) : std::nullopt) {
      Results[At] = std::move(*Known);
      return;
    }
    const std::lock_guard Lock(Mutex);
    MissingBySize.emplace_back(Files.read(Tasks[At].Path)->text().size(), At);
  });

  // The largest go first, so that the workers end together.
  std::ranges::sort(MissingBySize, std::greater());
  ++Generation;
  size_t Finished = 0;
  share(MissingBySize.size(), [&](size_t Turn, WorkerProcess &Worker) {
    const size_t At = MissingBySize[Turn].second;
    ParseTask &Job = Tasks[At];
    Job.Generation = Generation;
    const WorkerProcess::Answer Given = Worker.perform(Job, Files);
    if (std::optional<ParsedFile> Made = decode(Given.Reply, nullptr)) {
      Results[At] = std::move(*Made);
      Stored.store(keyOf(Job, Files), Given.Reply);
    } else {
      Results[At] = failure(Job, Given.Failure);
      Crashed = true;
    }
    const std::lock_guard Lock(Mutex);
    if (Report)
      Report(++Finished, MissingBySize.size());
  });
  return Results;
}

} // namespace revz
