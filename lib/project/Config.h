#pragma once

#include "lib/flow/Site.h"

#include <map>
#include <optional>

namespace revz {

enum class Convention : uint8_t { Unknown, Forward, Reversed };

/// An `[[allow]]` entry: the allow comment of a file that cannot hold comments.
struct Allowance {
  std::string Path;
  std::string Rule;

  bool operator==(const Allowance &) const = default;
};

/// `.revz.toml`, with the command line's options laid over it.
struct Config {
  Convention Scene = Convention::Unknown;
  Convention Shadow = Convention::Unknown;
  bool KeepShadowForward = false;
  bool InfiniteFar = false;
  bool OffersEdits = false; ///< Edits will be written or put in a patch, so they must be checked first.
  bool Portable = false;    ///< Engine shaders must go on working under both conventions.
  std::vector<std::string> Excludes;
  std::vector<std::string> OwnCode; ///< Paths that are read although they look vendored or built.
  std::string Baseline;             ///< From the root. Empty for none.
  std::vector<std::string> IncludePaths;
  std::vector<std::string> Defines;
  std::map<std::string, std::optional<Severity>> Severities; ///< None turns the rule off.
  std::vector<Allowance> Allowed;
  /// The file's text. Its `[api]` table describes the project's own wrappers as rules/apis does.
  std::string Text;
};

} // namespace revz
