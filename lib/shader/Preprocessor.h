#pragma once

#include "lib/shader/ShaderFiles.h"
#include "lib/shader/Tokens.h"

#include <set>

namespace revz {

/// Macros set from outside the shader. One without a value is left undefined.
using MacroSettings = std::map<std::string, std::optional<std::string>, std::less<>>;

/// Reads `NAME`, `NAME=VALUE` and `!NAME`.
MacroSettings macroSettingsOf(const std::vector<std::string> &Defines);

/// A directive: its file, and its index among that file's directives.
using DirectiveId = std::pair<uint32_t, uint32_t>;

struct Preprocessed {
  ShaderTokens Shader;
  std::set<DirectiveId> TakenBranches;
  /// Where a malformed directive or macro use may have cost tokens.
  std::vector<std::pair<Range, std::string>> Faults;
  /// The limit that the shader exceeds. If there is one, the rest is incomplete.
  std::string ExceededLimit;
};

Preprocessed preprocess(ShaderFiles &Files, const MacroSettings &Macros);

} // namespace revz
