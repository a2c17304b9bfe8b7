// What the commands print, and where.
#pragma once

#include "lib/report/Report.h"
#include "tools/revz/Commands.h"

#include <llvm/Support/raw_ostream.h>

namespace revz {

/// Turns colour on for terminals, unless NO_COLOR is set.
void setUpConsole();

/// Throws Error if the standard output could not take what was written.
void finishOutput();

/// Runs the analysis, with a line of progress if the standard error is a terminal.
Outcome analyzeWithProgress(Project &Tree, Command Mode);

std::vector<std::string> formatNames();

void printReport(const Report &Said, const RunOptions &Options, llvm::raw_ostream &Out);

/// To the standard output: byte for byte, but on a terminal coloured and made printable.
void printPatch(llvm::StringRef Patch);

} // namespace revz
