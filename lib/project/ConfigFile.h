#pragma once

#include "lib/project/Config.h"

namespace revz {

inline constexpr const char *ConfigFileName = ".revz.toml";

/// Throws Error, naming the line, for bad TOML, an unknown key, rule or value, or a newer version.
Config parseConfig(const std::string &Text);

/// Text, which may be empty, with `[depth]` set and the Allowed entries added. A convention that is Unknown
/// stays as it is, and so does every other byte.
std::string recordInConfig(const std::string &Text, Convention Scene, Convention Shadow,
                           const std::vector<Allowance> &Allowed = {});

} // namespace revz
