// The words and escapes that the formats share.
#pragma once

#include "lib/report/Report.h"

namespace revz {

const char *nameOf(Severity Level);
const char *nameOf(Fix Confidence);

/// `1 site`, `2 sites`.
std::string counted(size_t Number, std::string_view Noun);

/// `path:line`.
std::string pathAndLine(const Location &Where);

/// The message, whether it is pending, and the advice, for formats that give a finding one line.
std::string oneLineMessage(const Finding &Found);

/// Valid UTF-8 on one line that cannot steer a terminal: tabs become spaces, and control characters and
/// bytes of other encodings become `\xNN`.
std::string printable(std::string_view Text);

} // namespace revz
