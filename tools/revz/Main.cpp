#include "tools/revz/Commands.h"

#include <CLI/CLI.hpp>
#include <llvm/Support/raw_ostream.h>

namespace revz {
namespace {

Exit run(int Count, char **Arguments) {
  CLI::App App("Moves a renderer to reverse-Z depth and keeps it there.", "revz");
  App.set_version_flag("--version", "revz " REVZ_VERSION);
  App.require_subcommand(1);

  // A subcommand's callback runs it, and sets the status.
  Exit Status = Exit::Done;

  try {
    App.parse(Count, Arguments);
  } catch (const CLI::ParseError &Problem) {
    return App.exit(Problem) == 0 ? Exit::Done : Exit::CouldNotRun;
  }
  return Status;
}

} // namespace
} // namespace revz

int main(int Count, char **Arguments) {
  try {
    return static_cast<int>(revz::run(Count, Arguments));
  } catch (const std::exception &Problem) {
    llvm::errs() << "revz: error: " << Problem.what() << '\n';
    return static_cast<int>(revz::Exit::CouldNotRun);
  }
}
