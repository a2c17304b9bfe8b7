// Engines run their own text processing before the shader compiler's. This undoes it, byte for byte in
// place, so that offsets stay those of the file.
#pragma once

#include <map>
#include <string>

namespace revz {

struct IncludeLine {
  std::string Spelling;
  uint32_t End = 0;
};

/// Blanks lines of template control, and turns placeholders (`@x`, `${x}`, `{{x}}`) into identifiers that
/// hold a `$`. Every kind of include becomes a bare `#pragma`, and is returned under its offset.
std::map<uint32_t, IncludeLine> removeTemplating(std::string &Text);

/// Overwrites Text[Begin, End), which is at least seven bytes of one line, with `#pragma`.
void replaceWithPragma(std::string &Text, size_t Begin, size_t End);

} // namespace revz
