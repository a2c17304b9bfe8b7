#pragma once

#include "lib/flow/Graph.h"
#include "lib/flow/program/Memo.h"

#include <future>

namespace revz {

/// Finds the nodes of host units by name.
class NameIndex {
public:
  NameIndex(std::span<const Unit> Units, std::launch When)
      : Units(Units), Strings(std::async(When, tableOf, Units)) {}

  const std::vector<Node> &named(std::string_view Name);
  const std::vector<Node> &typed(std::string_view Name);
  bool occurs(std::string_view Name);

private:
  /// One string of one unit, filed under itself and under each identifier in it.
  struct Entry {
    uint32_t Hash;
    uint32_t Owner;
    uint32_t String;
    uint32_t Next;
  };

  /// The string and the id of each node that has a detail.
  using Details = std::vector<std::pair<uint32_t, uint32_t>>;

  struct Table {
    std::vector<Entry> Entries;
    std::vector<uint32_t> Buckets;
  };

  static Table tableOf(std::span<const Unit> Units);
  const Details &detailsOf(const Unit &Owner);
  std::vector<Entry> entriesOf(std::string_view Name);

  std::span<const Unit> Units;
  std::shared_future<Table> Strings;
  Memo<std::string, std::vector<Node>> Named;
  Memo<std::string, std::vector<Node>> Typed;
  Memo<const Unit *, Details> DetailsByUnit;
};

} // namespace revz
