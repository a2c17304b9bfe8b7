#include "lib/project/ParserPool.h"

#include "lib/project/Lanes.h"
#include "lib/project/Turns.h"

#include <algorithm>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <mutex>

namespace revz {

static std::string keyOf(const ParseOrder &Order) {
  return wire::Writer::of(Order.Job.Path, Order.Job.Defines, Order.Digest);
}

/// None if Offered is missing or cut short, or Accepts refuses its identity and dependencies.
static std::optional<ParsedFile> unpack(const std::optional<wire::SharedBytes> &Offered,
                                        llvm::function_ref<bool(uint64_t, std::string_view)> Accepts) {
  if (!Offered)
    return std::nullopt;
  wire::Reader In(*Offered);
  Request Done{};
  std::string_view Used;
  ParsedFile File;
  const bool IsWhole =
      In.into(Done, File.Identity, Used) && Accepts(File.Identity, Used) && In.into(File.Failed, File.Code);
  return IsWhole ? std::optional(std::move(File)) : std::nullopt;
}

/// For a result that held in the last run, with the same files listed. They come first among its
/// dependencies.
static bool filesHold(std::string_view Used, const llvm::StringSet<> &Unchanged, Sources &Files) {
  wire::Reader In(Used);
  uint32_t Left = 0;
  Dependencies::File Read;
  for (In.into(Left); Left > 0; --Left)
    if (!In.into(Read) || !(Unchanged.contains(Read.Path) || Read.holdsIn(Files)))
      return false;
  return true;
}

static bool allHold(std::string_view Used, Sources &Files) {
  Dependencies All;
  return wire::Reader(Used).into(All) && All.holdIn(Files);
}

ParserPool::ParserPool(Cache Stored, unsigned Lanes, WorkerLimits Limits) : Stored(std::move(Stored)) {
  // The parsers are not safe to run on two threads of one process.
  for (unsigned Left = canStartWorkers() ? Lanes : 1; Left > 0; --Left)
    Workers.emplace_back(Limits);
}

void ParserPool::openBundle(std::string Name) {
  Saving.clear();
  Bundled = Stored.loadBundle(Name);
  BundleName = std::move(Name);
}

std::vector<ParsedFile> ParserPool::parse(std::vector<ParseOrder> Orders, Sources &Files,
                                          const llvm::StringSet<> &Unchanged,
                                          const std::function<void(size_t, size_t)> &Report) {
  Replies.assign(Orders.size(), {});
  std::vector<bool> IsNew;
  for (size_t At = 0; At < Orders.size(); ++At) {
    Replies[At].Key = keyOf(Orders[At]);
    IsNew.push_back(!Bundled.has(Replies[At].Key));
  }
  Turns Queue(Orders, IsNew, Workers.size());

  ++Generation;
  std::vector<ParsedFile> Results(Orders.size());
  std::mutex Reporting;
  size_t Finished = 0;
  std::atomic<size_t> Uncached = Orders.size();
  shareOut(Orders.size(), Workers.size(), [&](size_t, unsigned Lane) {
    const size_t At = Queue.takeFor(Lane);
    ParseOrder &Order = Orders[At];
    Reply &Own = Replies[At];
    const auto Take = [&](const std::optional<wire::SharedBytes> &Offered, Origin From) {
      std::optional<ParsedFile> File = unpack(Offered, [&](uint64_t Identity, std::string_view Used) {
        return From == Origin::Worker ||
               (Identity == Order.Resolved ? filesHold(Used, Unchanged, Files) : allHold(Used, Files));
      });
      if (File)
        std::tie(Own.From, Own.Bytes, Results[At]) = std::tuple(From, *Offered, std::move(*File));
      return File.has_value();
    };
    if (Take(Bundled.find(Own.Key), Origin::Bundle) || Take(Stored.load(Own.Key), Origin::OwnFile)) {
      --Uncached;
      return;
    }
    Order.Job.Generation = Generation;
    WorkerProcess::Answer Given = Workers[Lane].perform(Order.Job, Files);
    if (!Take(wire::SharedBytes::of(std::move(Given.Reply)), Origin::Worker)) {
      Results[At] = {{{}, {{{Order.Job.Path}, Given.Failure}}}, /*Failed=*/true};
      Crashed = true;
    }
    const std::lock_guard Lock(Reporting);
    if (Report)
      Report(++Finished, Uncached);
  });
  return Results;
}

std::optional<ParsedFile> ParserPool::recall(const ParseOrder &Order) const {
  const auto IsWanted = [&](uint64_t Identity, std::string_view) { return Identity == Order.Resolved; };
  std::optional<ParsedFile> File = unpack(Bundled.find(keyOf(Order)), IsWanted);
  return File ? File : unpack(Stored.load(keyOf(Order)), IsWanted);
}

/// A few new results get a file each. When there are more, the bundle is written anew.
void ParserPool::save(bool IsWholeProject) {
  Saving.push_back(
      std::async(std::launch::async, [this, IsWholeProject, Name = BundleName, All = std::move(Replies)] {
        constexpr size_t MostOwnFiles = 32;
        const size_t Kept = std::ranges::count(All, Origin::Bundle, &Reply::From);
        const bool Rebundle = IsWholeProject && All.size() - Kept > MostOwnFiles;
        std::vector<Cache::Item> Items;
        for (const Reply &Each : All)
          if (Rebundle && Each.From != Origin::Nowhere)
            Items.push_back({Each.Key, Each.Bytes.View});
          else if (Each.From == Origin::Worker)
            Stored.store(Each.Key, Each.Bytes.View);
        if (Rebundle)
          Stored.storeBundle(Name, Items);
      }));
}

void ParserPool::dismiss() {
  for (WorkerProcess &Worker : Workers)
    Worker.hangUp();
}

} // namespace revz
