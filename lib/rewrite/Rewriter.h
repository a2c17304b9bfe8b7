#pragma once

#include "lib/rewrite/Edit.h"
#include "lib/source/SourceFile.h"

#include <map>
#include <span>

namespace revz {

struct EditedText {
  /// Old bytes [Begin, End), and where they or their replacement start in Text.
  struct Origin {
    uint32_t Begin = 0;
    uint32_t End = 0;
    uint32_t NewBegin = 0;
    bool Verbatim = false;
    uint32_t OutermostEnd = 0; ///< Of the outermost edit around it, else its own. It never falls.
  };

  std::string Text;
  std::vector<Origin> Origins;

  /// The origin that holds an old byte, with those that nest in it.
  std::span<const Origin> originsAround(uint32_t OldOffset) const;
  /// Where an old byte went. For a replaced byte, where its replacement starts.
  uint32_t newOffset(uint32_t OldOffset) const;
};

/// The indices of every two edits that cannot both be made: they overlap without nesting, replace the
/// same text in different ways, or one lies in text that the other drops.
std::vector<std::pair<size_t, size_t>> findConflicts(const std::vector<Edit> &Edits, Sources &Files);

/// The new text of each edited file, by path. Equal edits are made once, and insertions at one place keep
/// the order given. Two edits that copy each other's text exchange it. Of two in conflict, one is lost.
std::map<std::string, EditedText> applyEdits(const std::vector<Edit> &Edits, Sources &Files);

/// The new text of each run of whole lines, which no edit reaches out of. The rest is not copied.
std::vector<std::string> editedLines(const std::vector<Span> &Runs, const std::vector<Edit> &Edits,
                                     Sources &Files);

/// What this edit alone puts in place of its span.
std::string replacementOf(const Edit &Change, Sources &Files);

/// The line end in use at Offset: that of its line, else of the line before, else LF.
std::string_view lineBreakAt(const SourceFile &File, uint32_t Offset);

} // namespace revz
