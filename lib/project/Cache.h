#pragma once

#include <optional>
#include <string>

namespace revz {

/// Results of this build of revz, in the user's cache folder. Each is checksummed with its key, so one that
/// is damaged, or half written by another run, is merely absent. Failing to store is no error.
class Cache {
public:
  /// Keeps nothing.
  Cache() = default;
  /// Keeps nothing if the folder lies inside the project at Root, which could then supply its own results.
  explicit Cache(const std::string &Root);

  std::optional<std::string> load(std::string_view Key) const;
  void store(std::string_view Key, std::string_view Value) const;
  /// Removes the entries used longest ago, when the folder is past its size limit.
  void prune() const;

private:
  std::string fileOf(std::string_view Key) const;

  std::string Folder;
  std::string Build;
};

} // namespace revz
