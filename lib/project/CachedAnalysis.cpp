#include "lib/project/CachedAnalysis.h"

#include "lib/project/Lanes.h"

namespace revz {

static constexpr const char *InventoryKey = "inventory", *SnapshotKey = "snapshot";

static std::string settingsKeyOf(const RunInput &In) {
  const Config &Settings = In.Settings;
  return wire::Writer::of(In.Mode, Settings.Text, Settings.KeepShadowForward, Settings.InfiniteFar,
                          Settings.OffersEdits, Settings.Defines, Settings.IncludePaths,
                          In.Build.DefinesByFile);
}

/// Everything that an outcome depends on, but for the other files that parsers and rules choose to read.
static std::string outcomeKeyOf(const RunInput &In, const Inventory &Sources) {
  std::vector<uint64_t> Digests;
  for (const Inventory::File &Each : Sources.Files)
    Digests.push_back(Each.Digest + Each.IsOversized);
  return wire::Writer::of(settingsKeyOf(In), Sources.Listing, Digests);
}

/// An empty value if the bytes are missing or cut short.
template <typename T> static T valueOf(const std::optional<wire::SharedBytes> &Bytes) {
  T Value;
  if (!Bytes || !wire::Reader(*Bytes).into(Value))
    return {};
  return Value;
}

CachedAnalysis::CachedAnalysis(const RunInput &Given, const Cache &Stored)
    : In(Given), Stored(Stored), LastRunName(wire::Writer::of(In.Root, settingsKeyOf(In))),
      LastRun(Stored.loadBundle(LastRunName)), Earlier(valueOf<Inventory>(LastRun.find(InventoryKey))),
      Current(takeInventory(In.Files, Earlier, laneCountFor(In.Options.Jobs))),
      OutcomeKey(outcomeKeyOf(In, Current)) {}

std::optional<Outcome> CachedAnalysis::recall() const {
  const std::optional<wire::SharedBytes> Bytes = Stored.load(OutcomeKey);
  if (!Bytes)
    return std::nullopt;
  wire::Reader Parts(*Bytes);
  Dependencies Beside;
  Outcome Known;
  return Parts.into(Beside) && Beside.holdIn(In.Files) && Parts.into(Known) ? std::optional(std::move(Known))
                                                                            : std::nullopt;
}

Outcome CachedAnalysis::compute(const Progress &Report, bool IsLatest, std::shared_future<void> &Storing) && {
  std::future<Snapshot> Loading =
      std::async(std::launch::async, [&] { return valueOf<Snapshot>(LastRun.find(SnapshotKey)); });
  Pipeline Stages(In, Current, Earlier, Report);
  Snapshot Known = Loading.get();
  Outcome Result = Stages.analyze(Known);
  // The cause of a crash may lie outside the project.
  if (In.Parsers.hasCrashed())
    return Result;
  Storing = std::async(std::launch::async, [Done = std::move(*this), Known = std::move(Known), IsLatest,
                                            Bytes = wire::Writer::of(Result)] {
    Done.Stored.store(Done.OutcomeKey, wire::Writer::of(Known.Beside) + Bytes);
    if (IsLatest)
      Done.Stored.storeBundle(Done.LastRunName, {{InventoryKey, wire::Writer::of(Done.Current)},
                                                 {SnapshotKey, wire::Writer::of(Known)}});
    Done.Stored.prune();
  });
  return Result;
}

} // namespace revz
