#include "tools/revz/Console.h"

#include "lib/report/Formats.h"
#include "lib/report/Wording.h"
#include "lib/source/Error.h"

#include <csignal>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

namespace revz {

using Writer = void (*)(const Report &, llvm::raw_ostream &);

static constexpr std::pair<std::string_view, Writer> OtherFormats[] = {{"json", writeJson},
                                                                       {"sarif", writeSarif},
                                                                       {"github", writeGithub},
                                                                       {"msvc", writeMsvc},
                                                                       {"markdown", writeMarkdown}};

void setUpConsole() {
#ifdef SIGXFSZ
  // A write past the file size limit should fail, not kill the process.
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  // A patch holds its files' own line ends.
  (void)llvm::sys::ChangeStdoutToBinary();
  const bool Wanted = llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty();
  llvm::outs().enable_colors(Wanted && llvm::outs().has_colors());
  llvm::errs().enable_colors(Wanted && llvm::errs().has_colors());
}

void finishOutput() {
  llvm::outs().flush();
  const std::error_code Problem = llvm::outs().error();
  llvm::outs().clear_error();
  if (Problem)
    throw Error("cannot write to the standard output: " + Problem.message());
}

Outcome analyzeWithProgress(Project &Tree, Command Mode) {
  if (!llvm::errs().is_displayed())
    return Tree.analyze(Mode);
  size_t Width = 0;
  const auto Show = [&](const std::string &Line) {
    llvm::errs() << Line + std::string(Width - std::min(Width, Line.size()), ' ') + '\r';
    Width = Line.size();
  };
  const auto Clear = llvm::make_scope_exit([&] { Show(""); });
  return Tree.analyze(Mode, [&](size_t Done, size_t Total) {
    Show(Done == Total ? "Following depth through the code"
                       : "Reading file " + std::to_string(Done + 1) + " of " + std::to_string(Total));
  });
}

std::vector<std::string> formatNames() {
  std::vector<std::string> Names{"text"};
  for (const auto &Format : OtherFormats)
    Names.emplace_back(Format.first);
  return Names;
}

void printReport(const Report &Said, const RunOptions &Options, llvm::raw_ostream &Out) {
  Out.SetBuffered();
  if (Options.Format == "text")
    writeText(Said, Out, Options.Verbose);
  for (const auto &[Name, Write] : OtherFormats)
    if (Name == Options.Format)
      Write(Said, Out);
  Out.SetUnbuffered();
}

void printPatch(llvm::StringRef Patch) {
  llvm::raw_ostream &Out = llvm::outs();
  if (!Out.is_displayed() || Patch.empty()) {
    Out << Patch;
  } else {
    for (const llvm::StringRef Line : llvm::split(Patch.drop_back(), '\n')) {
      if (Line.starts_with("+") || Line.starts_with("-"))
        Out.changeColor(Line[0] == '+' ? llvm::raw_ostream::GREEN : llvm::raw_ostream::RED);
      (Out << printable(Line.rtrim('\r'))).resetColor() << '\n';
    }
  }
  finishOutput();
}

} // namespace revz
