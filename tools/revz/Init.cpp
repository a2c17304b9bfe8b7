#include "lib/project/ConfigFile.h"
#include "lib/project/Repository.h"
#include "lib/report/Wording.h"
#include "lib/rewrite/Transaction.h"
#include "lib/source/Disk.h"
#include "lib/source/Error.h"
#include "lib/source/Paths.h"
#include "lib/source/Platform.h"
#include "tools/revz/Run.h"

#include <git2.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

namespace revz {

namespace fs = llvm::sys::fs;

static constexpr const char *Template = R"(# Settings for revz. Paths start at this file's folder.
version = 1

# exclude = ["generated/"]
# include-paths = ["shaders/include"]
# defines = ["USE_SHADOWS=1"]

# [rules]
# near-plane = "off"    # or "note", "warning", "error"
)";

static void say(const std::string &Line) { llvm::outs() << printable(Line) << '\n'; }

static bool isTaken(const std::string &Path) { return fs::exists(Path) || fs::is_symlink_file(Path); }

static Convention conventionOf(Standing Project) {
  if (Project == Standing::Reversed)
    return Convention::Reversed;
  return Project == Standing::Forward ? Convention::Forward : Convention::Unknown;
}

static void writeConfig(const std::string &Folder, std::unique_ptr<Project> Tree) {
  const std::string Path = joinPath(Folder, ConfigFileName);
  const std::string Shown = Tree->displayPath(relativePath(Path, Tree->root()));
  if (isTaken(Path)) {
    say(Shown + " exists, and stays as it is.");
    return;
  }
  const Run State(std::move(Tree), Command::Check);
  const Convention Scene = conventionOf(State.standing());
  saveWhole(Path, recordInConfig(Template, Scene, Convention::Unknown));
  for (const std::string &Line : State.report({}, State.Found.Gaps).Summary)
    say(Line);
  if (Scene == Convention::Unknown)
    say("Wrote " + Shown + " without a convention: the code does not show one throughout.");
  else
    say("Wrote " + Shown + ": depth is " + (Scene == Convention::Forward ? "forward." : "reversed."));
  say(Scene == Convention::Forward ? "Next: `revz migrate -o reverse-z.patch` moves it to reverse-Z."
                                   : "Next: `revz check` lists what is still forward.");
}

static std::string shellWord(const std::string &Text) {
  std::string Quoted = "'";
  for (const char Letter : Text)
    Quoted += Letter == '\'' ? "'\\''" : std::string(1, Letter);
  return Quoted + "'";
}

/// None if `core.hooksPath` is set: that folder is another tool's, or shared with other repositories.
static std::optional<std::string> hooksFolderOf(const std::string &WorkTree) {
  Repository Git(WorkTree);
  git_config *Settings = nullptr;
  git_buf Text = GIT_BUF_INIT;
  const auto Release = llvm::make_scope_exit([&] {
    git_buf_dispose(&Text);
    git_config_free(Settings);
  });
  Repository::require(git_repository_config(&Settings, Git.handle()), "read git's settings");
  if (git_config_get_path(&Text, Settings, "core.hooksPath") == 0)
    return std::nullopt;
  return std::string(git_repository_commondir(Git.handle())) + "hooks";
}

static Exit installHook(const std::string &Folder, const std::string &WorkTree) {
  // Git runs a hook at the top of the work tree.
  const std::string Line = (llvm::sys::findProgramByName("revz") ? "revz" : shellWord(programPath())) +
                           " check --staged" +
                           (Folder == WorkTree ? "" : " " + shellWord("./" + relativePath(Folder, WorkTree)));
  const std::optional<std::string> Hooks = hooksFolderOf(WorkTree);
  const std::string Path = Hooks.value_or("") + "/pre-commit";
  if (std::string Script;
      Hooks && !readBytes(Path, Script) && Script.find(" check --staged") != std::string::npos) {
    say(Path + " already runs revz.");
    return Exit::Done;
  }
  if (!Hooks || isTaken(Path)) {
    say((Hooks ? Path + " exists, and stays as it is." : "core.hooksPath is set, so no hook was installed.") +
        " Add this line to your pre-commit hook:");
    say("  " + Line + " || exit 1");
    return Exit::WorkLeft;
  }
  (void)fs::create_directories(*Hooks);
  saveWhole(Path, "#!/bin/sh\nexec " + Line + "\n");
  if (const std::error_code Problem = fs::setPermissions(Path, fs::owner_all | fs::all_read | fs::all_exe))
    throw Error("cannot make " + Path + " executable: " + Problem.message());
  say("Installed " + Path + ": a commit that adds forward depth is now refused.");
  return Exit::Done;
}

Exit runInit(const ProjectOptions &Input, bool Hook) {
  std::unique_ptr<Project> Tree = openProject(Input);
  const std::string Folder = Input.Paths.empty() ? Tree->root() : *realPath(Input.Paths.front());
  const std::optional<std::string> WorkTree = findWorkTree(Folder);
  if (!fs::is_directory(Folder))
    throw Error(Input.Paths.front() + " is not a folder");
  if (Hook && !WorkTree)
    throw Error("--hook needs a git repository, and " + Folder + " is in none");
  writeConfig(Folder, std::move(Tree));
  return Hook ? installHook(Folder, *WorkTree) : Exit::Done;
}

} // namespace revz
