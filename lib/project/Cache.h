#pragma once

#include "lib/project/Wire.h"

#include <atomic>

namespace revz {

/// Results of this build of revz, in the user's cache folder. Each is checksummed with its key, so one that
/// is damaged is merely absent. Failing to store is no error.
class Cache {
public:
  struct Item {
    std::string Key;
    std::string_view Value; ///< In wire form.
  };

  /// Values that are kept in one file, which is mapped into memory.
  class Bundle {
  public:
    bool has(std::string_view Key) const;
    std::optional<wire::SharedBytes> find(std::string_view Key) const;

  private:
    friend class Cache;
    struct Slot {
      uint64_t Checksum = 0;
      std::string_view Value;
    };

    std::shared_ptr<const void> Mapping;
    std::unordered_map<uint64_t, Slot> Slots;
  };

  /// Keeps nothing.
  Cache() = default;
  /// Keeps nothing if the folder lies inside the project at Root, which could then supply its own results.
  explicit Cache(const std::string &Root);

  Bundle loadBundle(std::string_view Name) const;
  void storeBundle(std::string_view Name, const std::vector<Item> &Items) const;

  std::optional<wire::SharedBytes> load(std::string_view Key) const { return loadBundle(Key).find(Key); }
  void store(const std::string &Key, std::string_view Value) const { storeBundle(Key, {{Key, Value}}); }

  /// Removes the files used longest ago, when the folder is past its size limit. What this run has
  /// used does not count, or a project that is larger than the limit would always be cold.
  void prune() const;

private:
  std::string fileOf(std::string_view Name) const;

  std::string Folder;
  std::string Build;
  std::shared_ptr<std::atomic<uint64_t>> BytesUsed = std::make_shared<std::atomic<uint64_t>>();
};

} // namespace revz
