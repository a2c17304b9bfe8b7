#pragma once

#include "lib/report/Report.h"

#include <llvm/Support/raw_ostream.h>

namespace revz {

/// Coloured if Out has colours enabled. Unless Verbose, a long report is condensed.
void writeText(const Report &Said, llvm::raw_ostream &Out, bool Verbose);
/// One finding in full, under this label in place of its severity.
void writeFinding(const Finding &Found, std::string_view Label, llvm::raw_ostream &Out);

void writeJson(const Report &Said, llvm::raw_ostream &Out);
/// SARIF 2.1.0.
void writeSarif(const Report &Said, llvm::raw_ostream &Out);
/// Workflow commands, which GitHub Actions shows as annotations.
void writeGithub(const Report &Said, llvm::raw_ostream &Out);
/// Lines that Visual Studio's error list and MSBuild understand.
void writeMsvc(const Report &Said, llvm::raw_ostream &Out);
/// A checklist for a pull request.
void writeMarkdown(const Report &Said, llvm::raw_ostream &Out);

} // namespace revz
