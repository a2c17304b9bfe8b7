// What revz knows about each API: rules/apis/*.toml, and the `[api]` table of a project.
#pragma once

#include "lib/apis/Signature.h"

#include <map>
#include <optional>

namespace revz {

/// A name whose meaning depends on the convention.
struct MirroredName {
  std::string Name;   ///< Perhaps qualified.
  std::string Mirror; ///< Replaces its last identifier.
  bool IsForward = true;
};

/// One `[[section]]` of a table. A string is read as a list of one.
struct TableEntry {
  std::map<std::string, std::vector<std::string>, std::less<>> Keys;
  std::optional<Signature> Call; ///< The key `call`, parsed.

  /// Empty if the key is not given.
  const std::vector<std::string> &list(std::string_view Key) const;
  std::string text(std::string_view Key) const { return list(Key).empty() ? "" : list(Key)[0]; }
};

struct ApiTable {
  std::string Name;
  bool IsProjects = false;
  bool HasSetters = false;              ///< Fields are written only by `setField(value)`.
  std::vector<std::string> Marks;       ///< If any, the table applies only where one of them occurs.
  std::vector<std::string> DefaultTags; ///< If any, a struct has its defaults only when built from one.
  std::vector<Signature> Signatures;
  std::vector<MirroredName> Mirrors;
  std::map<std::string, std::vector<TableEntry>, std::less<>> Sections;

  const std::vector<TableEntry> &section(std::string_view Key) const;
  const Signature *structNamed(std::string_view Type) const;
};

/// The project's table, if ConfigText has one, then the built-in ones. Throws Error, naming the line.
std::vector<ApiTable> loadApiTables(const std::string &ConfigText);

} // namespace revz
