// What a command has to say, with nothing left to look up: each format is a function of this alone.
#pragma once

#include "lib/flow/Site.h"
#include "lib/source/SourceFile.h"

namespace revz {

struct Location {
  std::string Path; ///< From the working directory.
  Position Begin;
  Position End;
  uint32_t BeginCharacter = 1; ///< The columns again, counting code points.
  uint32_t EndCharacter = 1;
  /// The first line: before, within and after the location. Long ones are cut short.
  std::string Before, Within, After;
};

/// A step in a chain of reasons, or something that was not analyzed.
struct Remark {
  Location Where;
  std::string Text;
};

struct Replacement {
  Location Where;
  std::string Text;
  uint32_t FirstNewLine = 1;
  std::vector<std::string> NewLines; ///< The lines that differ afterwards.
};

struct Finding {
  std::string Rule;
  Severity Level = Severity::Error;
  Location Where;
  std::string Message;
  std::string Advice;
  Fix Confidence = Fix::None;
  bool Done = false;
  bool Pending = false;
  std::vector<Replacement> Replacements;
  std::vector<Remark> Because;
  std::string Fingerprint;
};

struct Report {
  bool IsMigration = false;
  std::string Headline; ///< What must be read first, or empty.
  std::vector<Finding> Findings;
  std::vector<Remark> Unanalyzed;
  std::vector<std::string> Summary; ///< Ends with the next step.
};

} // namespace revz
