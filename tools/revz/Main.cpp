#include "lib/project/Workers.h"
#include "lib/report/Wording.h"
#include "lib/source/Version.h"
#include "tools/revz/Commands.h"
#include "tools/revz/Console.h"
#include "tools/revz/GraphCommand.h"
#include "tools/revz/PrecisionCommand.h"

#include <CLI/CLI.hpp>
#include <llvm/Support/raw_ostream.h>

namespace revz {
namespace {

void addInputOptions(CLI::App &Command, ProjectOptions &Input) {
  const char *Group = "Reading the project";
  Command.add_option("-p", Input.BuildDirectory, "Take -I and -D from this folder's compile_commands.json")
      ->type_name("BUILD_DIR")
      ->group(Group);
  Command.add_option("-I", Input.IncludePaths, "Look for includes in this folder too")
      ->type_name("DIR")
      ->allow_extra_args(false)
      ->group(Group);
  Command.add_option("-D", Input.Defines, "Define a macro")
      ->type_name("NAME[=VALUE]")
      ->allow_extra_args(false)
      ->group(Group);
  Command.add_option("-j,--jobs", Input.Jobs, "Use this many cores; all by default")
      ->check(CLI::Range(1, 1024).description(""))
      ->type_name("N")
      ->group(Group);
  Command
      .add_flag_callback(
          "--no-cache", [&Input] { Input.UseCache = false; }, "Neither read nor write the cache")
      ->group(Group);
}

void addRunOptions(CLI::App &Command, RunOptions &Options) {
  Command.add_flag("--unsafe", Options.Unsafe, "Also make the edits that are guesses");
  Command.add_option("--format", Options.Format, "The report's format; text by default")
      ->check(CLI::IsMember(formatNames()))
      ->type_name("");
  Command.add_flag("-v,--verbose", Options.Verbose, "Show every finding in full, however many there are");
  addInputOptions(Command, Options.Input);
}

void addCheck(CLI::App &App, Exit &Status) {
  const auto Options = std::make_shared<CheckOptions>();
  CLI::App *Command = App.add_subcommand("check", "Report what is forward or inconsistent under reverse-Z");
  Command->add_option("PATH", Options->Input.Paths, "Report only on these; the whole project is still read")
      ->type_name("");
  CLI::Option *Write = Command->add_flag("--fix", Options->Write, "Make the exact edits");
  CLI::Option *Diff =
      Command->add_flag("--diff", Options->Diff, "Print those edits as a patch and write nothing");
  CLI::Option *Staged = Command->add_flag("--staged", Options->Input.Staged, "Judge what is in git's index");
  Command->add_option("--baseline", Options->Baseline, "Pass over the findings in this file")
      ->type_name("FILE");
  Command
      ->add_flag("--update-baseline", Options->UpdateBaseline, "Save the project's findings as the baseline")
      ->excludes(Write, Diff, Staged);
  addRunOptions(*Command, *Options);
  Command->footer("Examples:\n"
                  "  revz check\n"
                  "  revz check --fix shaders/\n"
                  "  revz check --format sarif > revz.sarif\n\n"
                  "Exit status: 0 clean, 1 errors or warnings, 2 could not run.");
  Command->callback([Options, &Status] {
    Options->Input.OffersEdits = Options->Write || Options->Diff || Options->Format == "sarif";
    Status = runCheck(*Options);
  });
}

void addMigrate(CLI::App &App, Exit &Status) {
  const auto Options = std::make_shared<MigrateOptions>();
  CLI::App *Command = App.add_subcommand("migrate", "Make the patch that moves a project to reverse-Z");
  Command->add_option("PATH", Options->Input.Paths, "The project's folder")
      ->expected(1)
      ->allow_extra_args(false)
      ->type_name("");
  CLI::Option *Output =
      Command->add_option("-o,--output", Options->Output, "Save the patch instead of printing it")
          ->type_name("FILE");
  CLI::Option *Write =
      Command->add_flag("--write", Options->Write, "Change the files, all or none")->excludes(Output);
  Command->add_flag("--partial", Options->Partial, "Write even though work is left, and mark it")
      ->needs(Write);
  Command->add_flag("--backup", Options->Backup, "Keep each old file as FILE.orig")->needs(Write);
  Command
      ->add_option_function<std::string>(
          "--keep-forward", [Options](const std::string &) { Options->Input.KeepShadowForward = true; },
          "Leave shadow maps as they are")
      ->check(CLI::IsMember({"shadow"}))
      ->type_name("");
  Command->add_flag("--infinite-far", Options->Input.InfiniteFar,
                    "Move the far plane to infinity; changes the picture");
  addRunOptions(*Command, *Options);
  Command->footer("Examples:\n"
                  "  revz migrate -o reverse-z.patch && git apply reverse-z.patch\n"
                  "  revz migrate --write --keep-forward shadow\n"
                  "  revz migrate --format markdown -o reverse-z.patch > checklist.md\n\n"
                  "Exit status: 0 complete, 1 work is left for a person, 2 could not run.");
  Command->callback([Options, &Status] {
    Options->Input.OffersEdits = true;
    Status = runMigrate(*Options);
  });
}

void addExplain(CLI::App &App, Exit &Status) {
  const auto Input = std::make_shared<ProjectOptions>();
  const auto Subject = std::make_shared<std::string>();
  CLI::App *Command =
      App.add_subcommand("explain", "Describe a rule, or say why a line depends on the depth convention");
  Command->add_option("SUBJECT", *Subject, "RULE or FILE:LINE; without it, the rules are listed")
      ->type_name("");
  addInputOptions(*Command, *Input);
  Command->footer("Examples:\n"
                  "  revz explain linearization\n"
                  "  revz explain shaders/fog.frag:18");
  Command->callback([Input, Subject, &Status] { Status = runExplain(*Subject, *Input); });
}

void addInit(CLI::App &App, Exit &Status) {
  const auto Input = std::make_shared<ProjectOptions>();
  const auto Hook = std::make_shared<bool>(false);
  CLI::App *Command = App.add_subcommand("init", "Write .revz.toml with the convention that the code shows");
  Command->add_option("PATH", Input->Paths, "Make this folder a project of its own")
      ->expected(1)
      ->allow_extra_args(false)
      ->type_name("");
  Command->add_flag("--hook", *Hook, "Also install a git pre-commit hook, unless there is one");
  addInputOptions(*Command, *Input);
  Command->footer("Example:\n  revz init --hook");
  Command->callback([Input, Hook, &Status] { Status = runInit(*Input, *Hook); });
}

void addPrecision(CLI::App &App, Exit &Status) {
  const auto Options = std::make_shared<PrecisionOptions>();
  CLI::App *Command =
      App.add_subcommand("precision", "Show how finely each kind of depth buffer separates surfaces");
  CLI::Option *Near = Command->add_option("--near", Options->Near, "Distance of the near plane");
  CLI::Option *Far = Command->add_option("--far", Options->Far, "Distance of the far plane, or inf");
  Command->add_option("PATH", Options->Input.Paths, "Take the planes and formats from the code here")
      ->type_name("")
      ->expected(0, 1)
      ->excludes(Near, Far);
  Near->needs(Far);
  Far->needs(Near);
  Command->add_option("--at", Options->Distances, "Distances to give the step at");
  Command->add_option("--gap", Options->Gap, "Say where two surfaces this far apart begin to fight");
  Command->add_option("--plot", Options->Plot, "Draw the curves to this SVG file")->type_name("FILE.svg");
  Command->add_option("--format", Options->Format, "Output format")->check(CLI::IsMember({"text", "json"}));
  addInputOptions(*Command, Options->Input);
  Command->footer("Examples:\n"
                  "  revz precision .\n"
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
  App.set_version_flag("--version", std::string("revz ") + version());
  App.require_subcommand(0, 1);
  App.failure_message([](const CLI::App *, const CLI::Error &Problem) {
    return "revz: error: " + printable(Problem.what()) + "\nRun with --help for the options.\n";
  });
  App.get_formatter()->column_width(28);

  // A subcommand's callback runs it, and sets the status.
  Exit Status = Exit::Done;
  addCheck(App, Status);
  addMigrate(App, Status);
  addExplain(App, Status);
  addPrecision(App, Status);
  addInit(App, Status);
  addGraph(App, Status);
  App.footer("Start with:\n"
             "  revz migrate -o reverse-z.patch    see what would change\n"
             "  git apply reverse-z.patch\n"
             "  revz check                         keep it that way\n\n"
             "`revz COMMAND --help` lists a command's options.");

  try {
    App.parse(Count, Arguments);
  } catch (const CLI::ParseError &Problem) {
    return App.exit(Problem) == 0 ? Exit::Done : Exit::CouldNotRun;
  }
  if (App.get_subcommands().empty()) {
    llvm::errs() << App.help();
    return Exit::CouldNotRun;
  }
  finishOutput();
  return Status;
}

} // namespace
} // namespace revz

int main(int Count, char **Arguments) {
  revz::startAsWorkerIfAsked(Count, Arguments);
  revz::setUpConsole();
  try {
    return static_cast<int>(revz::run(Count, Arguments));
  } catch (const std::exception &Problem) {
    llvm::errs() << "revz: error: " << revz::printable(Problem.what()) << '\n';
    return static_cast<int>(revz::Exit::CouldNotRun);
  }
}
