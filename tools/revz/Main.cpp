#include "lib/project/Workers.h"
#include "tools/revz/Commands.h"
#include "tools/revz/GraphCommand.h"
#include "tools/revz/PrecisionCommand.h"

#include <CLI/CLI.hpp>
#include <llvm/Support/raw_ostream.h>

namespace revz {
namespace {

void addPrecision(CLI::App &App, Exit &Status) {
  const auto Options = std::make_shared<PrecisionOptions>();
  CLI::App *Command =
      App.add_subcommand("precision", "Show how finely each kind of depth buffer separates surfaces");
  CLI::Option *Near = Command->add_option("--near", Options->Near, "Distance of the near plane")->required();
  CLI::Option *Far = Command->add_option("--far", Options->Far, "Distance of the far plane, or inf");
  Near->needs(Far);
  Far->needs(Near);
  Command->add_option("--at", Options->Distances, "Distances to give the step at");
  Command->add_option("--gap", Options->Gap, "Say where two surfaces this far apart begin to fight");
  Command->add_option("--plot", Options->Plot, "Draw the curves to this SVG file")->type_name("FILE.svg");
  Command->add_option("--format", Options->Format, "Output format")->check(CLI::IsMember({"text", "json"}));
  Command->footer("Examples:\n"
                  "  revz precision --near 0.1 --far 100000 --at 1000\n"
                  "  revz precision --near 0.1 --far inf --gap 0.01 --plot depth.svg");
  Command->callback([Options, &Status] { Status = runPrecision(*Options); });
}

void addGraph(CLI::App &App, Exit &Status) {
  const auto Options = std::make_shared<ProjectOptions>();
  CLI::App *Command = App.add_subcommand("graph", "Print what revz makes of one file")->group("");
  Command->add_option("FILE", Options->Paths)->required()->expected(1);
  Command->add_option("-I", Options->IncludePaths)->allow_extra_args(false);
  Command->add_option("-D", Options->Defines)->allow_extra_args(false);
  Command->callback([Options, &Status] { Status = runGraph(*Options); });
}

Exit run(int Count, char **Arguments) {
  CLI::App App("Moves a renderer to reverse-Z depth and keeps it there.", "revz");
  App.set_version_flag("--version", "revz " REVZ_VERSION);
  App.require_subcommand(1);

  // A subcommand's callback runs it, and sets the status.
  Exit Status = Exit::Done;
  addPrecision(App, Status);
  addGraph(App, Status);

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
  revz::startAsWorkerIfAsked(Count, Arguments);
  try {
    return static_cast<int>(revz::run(Count, Arguments));
  } catch (const std::exception &Problem) {
    llvm::errs() << "revz: error: " << Problem.what() << '\n';
    return static_cast<int>(revz::Exit::CouldNotRun);
  }
}
