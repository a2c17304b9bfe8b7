#include "lib/project/ParserPool.h"

#include <algorithm>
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

/// A task on its way to a result.
struct Slot {
  enum class Origin : uint8_t { Nowhere, Bundle, OwnFile, Worker };

  std::string Key;
  Origin From = Origin::Nowhere;
  wire::SharedBytes Reply;
  ParsedFile Result;

  /// False if Offered is missing, or rests on something that is different in Current.
  bool accept(const std::optional<wire::SharedBytes> &Offered, Origin Source, Sources &Current) {
    if (!Offered)
      return false;
    wire::Reader In(*Offered);
    Request Done{};
    Dependencies Used;
    ParsedFile File;
    if (!In.into(Done, Used) || (Source != Origin::Worker && !Used.holdIn(Current)) ||
        !In.into(File.Failed, File.Code))
      return false;
    From = Source;
    Reply = *Offered;
    Result = std::move(File);
    return true;
  }
};

/// A few new results get a file each. When there are more, the bundle is written anew.
void save(const std::vector<Slot> &Slots, const Cache &Stored, const std::string &BundleName) {
  constexpr size_t MostOwnFiles = 32;
  const size_t Bundled = std::ranges::count(Slots, Slot::Origin::Bundle, &Slot::From);
  const bool Rebundle = !BundleName.empty() && Slots.size() - Bundled > MostOwnFiles;
  std::vector<Cache::Item> Items;
  for (const Slot &Each : Slots)
    if (Rebundle && Each.From != Slot::Origin::Nowhere)
      Items.push_back({Each.Key, Each.Reply.View});
    else if (Each.From == Slot::Origin::Worker)
      Stored.store(Each.Key, Each.Reply.View);
  if (Rebundle)
    Stored.storeBundle(BundleName, Items);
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
  std::atomic<size_t> Next = Workers.size();
  // Each lane's first index is its own, so the first worker, which may be running already, gets index 0.
  const auto Lane = [&](size_t Number) {
    for (size_t At = Number; At < Count; At = Next++)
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
                                          const std::string &BundleName,
                                          const std::function<void(size_t, size_t)> &Report) {
  LockedSources Files(Unlocked);
  const Cache::Bundle Bundled = BundleName.empty() ? Cache::Bundle() : Stored.loadBundle(BundleName);
  std::vector<Slot> Slots(Tasks.size());
  // New files go first, so that they are parsed while the others load, and large ones before small ones, so
  // that the workers end together.
  std::vector<std::tuple<bool, size_t, size_t>> Order;
  for (size_t At = 0; At < Tasks.size(); ++At) {
    Slots[At].Key = keyOf(Tasks[At], Files);
    Order.emplace_back(!Bundled.has(Slots[At].Key), Files.read(Tasks[At].Path)->text().size(), At);
  }
  std::ranges::sort(Order, std::greater());

  ++Generation;
  std::mutex Reporting;
  size_t Finished = 0;
  std::atomic<size_t> Uncached = Tasks.size();
  share(Order.size(), [&](size_t Turn, WorkerProcess &Worker) {
    const size_t At = std::get<2>(Order[Turn]);
    Slot &Each = Slots[At];
    if (Each.accept(Bundled.find(Each.Key), Slot::Origin::Bundle, Files) ||
        Each.accept(Stored.load(Each.Key), Slot::Origin::OwnFile, Files)) {
      --Uncached;
      return;
    }
    Tasks[At].Generation = Generation;
    WorkerProcess::Answer Given = Worker.perform(Tasks[At], Files);
    if (!Each.accept(wire::SharedBytes::of(std::move(Given.Reply)), Slot::Origin::Worker, Files)) {
      Each.Result = {{{}, {{{Tasks[At].Path}, Given.Failure}}}, /*Failed=*/true};
      Crashed = true;
    }
    const std::lock_guard Lock(Reporting);
    if (Report)
      Report(++Finished, Uncached);
  });

  std::vector<ParsedFile> Results;
  for (Slot &Each : Slots)
    Results.push_back(std::move(Each.Result));
  Saving.push_back(std::async(std::launch::async, save, std::move(Slots), std::cref(Stored), BundleName));
  return Results;
}

} // namespace revz
