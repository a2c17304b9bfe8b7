#include "lib/project/Project.h"
#include "lib/project/CompileDatabase.h"
#include "lib/project/ConfigFile.h"
#include "lib/source/Error.h"
#include "tests/support/Sandbox.h"

#include <gtest/gtest.h>
#include <random>
#include <unistd.h>

namespace revz::test {
namespace {

using namespace std::literals;
using Paths = std::vector<std::string>;

std::string errorOf(const std::function<void()> &Action) {
  try {
    Action();
  } catch (const Error &Problem) {
    return Problem.what();
  }
  return "no error";
}

FileMap emptyFiles(const Paths &Names) {
  FileMap Files;
  for (const std::string &Name : Names)
    Files[Name];
  return Files;
}

Paths filesOf(const Sandbox &Folder, const Paths &Requested = {}) {
  return Project({.WorkingDirectory = Folder.root(), .Paths = Requested}).sources().paths();
}

std::string rootFrom(const Sandbox &Folder, const std::string &Here, const Paths &Requested = {}) {
  return Project({.WorkingDirectory = Folder.path(Here), .Paths = Requested}).root();
}

TEST(SourceFile, DecodesAndEncodesEveryMarkedEncoding) {
  for (const std::string &Bytes :
       {"\xEF\xBB\xBF\xC3\xA9;\r\n"s, "\xFF\xFE\xE9\0;\0\r\0\n\0"s, "\xFE\xFF\0\xE9\0;\0\r\0\n"s}) {
    const SourceFile File("a.cpp", Bytes);
    EXPECT_EQ(File.text(), "\xC3\xA9;\r\n");
    EXPECT_EQ(File.encode(File.text()), Bytes);
  }
}

TEST(SourceFile, KeepsEveryByteOfRandomFiles) {
  std::mt19937 Random(1);
  const Paths Pieces{"\xFF\xFE", "\xFE\xFF", "\xEF\xBB\xBF", "\xD8", "\xDC", "\0"s, "a", "\r", "\n", "\xE9"};
  for (int Round = 0; Round < 20'000; ++Round) {
    std::string Bytes;
    for (auto Left = Random() % 8; Left > 0; --Left)
      Bytes += Pieces[Random() % Pieces.size()];
    const SourceFile File("a.cpp", Bytes);
    ASSERT_EQ(File.encode(File.text()), Bytes);
  }
}

TEST(SourceFile, FindsLinesUnderMixedLineEnds) {
  const SourceFile File("a.cpp", "a\r\n\t b\nc");
  EXPECT_EQ(File.position(5).Line, 2U);
  EXPECT_EQ(File.position(5).Column, 3U);
  EXPECT_EQ(File.indentation(5), "\t ");
  EXPECT_EQ(File.lineEnd(0), 1U);
  EXPECT_EQ(File.lineEnd(7), 8U);
}

TEST(Root, IsTheNearestConfigurationElseTheRepositoryElseTheWorkingDirectory) {
  const Sandbox Folder(
      emptyFiles({"repo/a/b/x.cpp", "repo/c/.revz.toml", "repo/c/d/x.cpp", "plain/src/x.cpp"}));
  ASSERT_EQ(Folder.shell("git init -q repo").Status, 0);
  EXPECT_EQ(rootFrom(Folder, "repo/c/d"), Folder.path("repo/c"));
  EXPECT_EQ(rootFrom(Folder, "repo/a/b"), Folder.path("repo"));
  EXPECT_EQ(rootFrom(Folder, "plain", {"src"}), Folder.path("plain"));
  EXPECT_EQ(rootFrom(Folder, "plain", {"../repo/a"}), Folder.path("repo"));
  EXPECT_EQ(rootFrom(Folder, "repo", {"../plain"}), Folder.path("plain"));
  EXPECT_EQ(rootFrom(Folder, "", {Folder.path("plain")}), Folder.path("plain"));
}

TEST(Root, OfAFolderThatTheRepositoryIgnoresIsThatFolder) {
  const Sandbox Folder(FileMap{
      {".gitignore", "/scratch\n/build\n"}, {"scratch/copy/x.cpp", ""}, {"build/CMakeCache.txt", ""}});
  ASSERT_EQ(Folder.shell("git init -q").Status, 0);
  EXPECT_EQ(filesOf(Folder, {"scratch/copy"}), Paths{"x.cpp"});
  EXPECT_EQ(rootFrom(Folder, "build"), Folder.root());
}

TEST(Root, GivesPathsFromTheWorkingDirectory) {
  const Sandbox Folder(emptyFiles({".revz.toml", "a/x.cpp", "ab/y.cpp"}));
  const Project Opened({.WorkingDirectory = Folder.path("a"), .Paths = {"."}});
  EXPECT_EQ(Opened.displayPath("a/x.cpp"), "x.cpp");
  EXPECT_EQ(Opened.displayPath("ab/y.cpp"), "../ab/y.cpp");
  EXPECT_TRUE(Opened.isRequested("a/x.cpp"));
  EXPECT_FALSE(Opened.isRequested("ab/y.cpp"));
  EXPECT_EQ(errorOf([&] { filesOf(Folder, {"gone.cpp"}); }), "no such file or folder: gone.cpp");
}

TEST(Discovery, FollowsIgnoreFilesWithOrWithoutARepository) {
  const Sandbox Folder(FileMap{{".gitignore", "gen/\n*.tmp.cpp\n"},
                               {"src/.gitignore", "*.h\r\n!kept.h\r\n"},
                               {"src/gen/a.cpp", ""},
                               {"src/a.tmp.cpp", ""},
                               {"src/kept.h", ""},
                               {"src/local.h", ""}});
  EXPECT_EQ(filesOf(Folder), (Paths{".gitignore", "src/.gitignore", "src/kept.h"}));
  ASSERT_EQ(Folder.shell("git init -q && git add -f src/gen/a.cpp").Status, 0);
  EXPECT_EQ(filesOf(Folder), (Paths{".gitignore", "src/.gitignore", "src/gen/a.cpp", "src/kept.h"}));
}

TEST(Discovery, LeavesAndNamesOtherPeoplesCode) {
  const Paths Own{"include/engine/camera.h", "src/glfw/window.cpp", "src/imgui/layer.cpp",
                  "src/vulkan/vulkan.h"};
  const Sandbox Folder(emptyFiles({"Third_Party/x/a.cpp", "include/glm/glm.hpp", "include/GLFW/glfw3.h",
                                   "include/stb_image.h", "src/d3dx12.h", "libs/sub/.git", "libs/sub/a.cpp",
                                   "out/CMakeCache.txt", "out/a.cpp", ".vs/a.cpp"}));
  for (const std::string &Path : Own)
    Folder.write(Path, "");
  ASSERT_EQ(Folder.shell("git init -q").Status, 0);
  EXPECT_EQ(filesOf(Folder), Own);
  EXPECT_EQ(Project({.WorkingDirectory = Folder.root()}).analyze(Command::Check).Vendored,
            (Paths{"Third_Party", "include/GLFW", "include/glm", "include/stb_image.h", "libs/sub",
                   "src/d3dx12.h"}));
}

TEST(Discovery, TellsALibrarysSourceFromOwnCodeThatUsesIt) {
  const Sandbox Folder(
      emptyFiles({"lib/SDL2/WhatsNew.txt", "lib/SDL2/src/render.c", "lib/bullet3/build3/a.h",
                  "lib/libvorbis/include/codec.h", "src/bullet/trail.cpp", "src/sdl/window.cpp"}));
  EXPECT_EQ(filesOf(Folder), (Paths{"src/bullet/trail.cpp", "src/sdl/window.cpp"}));
}

TEST(Discovery, ReadsWhatIsNamedOrDeclaredAsOwnCode) {
  const Sandbox Folder(
      emptyFiles({"ext/core/a.cpp", "ext/other/a.cpp", "ext/named/a.cpp", "old/a.cpp", "x/a.gen.h"}));
  Folder.write(".revz.toml", "own-code = ['ext/core']\nexclude = ['/old/', '*.gen.h']\n");
  EXPECT_EQ(filesOf(Folder, {"ext/named"}), (Paths{".revz.toml", "ext/core/a.cpp", "ext/named/a.cpp"}));
}

TEST(Discovery, FollowsNoLinkAndOpensNoFifo) {
  const Sandbox Folder(emptyFiles({"outside/secret.h", "project/src/a.H"}));
  ASSERT_EQ(
      Folder
          .shell("cd project && mkfifo pipe.cpp && ln -s src alias && ln -s src/a.H b.h && ln -s . loop && "
                 "ln -s ../outside shared && ln -s ../outside/secret.h s.h && ln -s gone dangling.h")
          .Status,
      0);
  Project Opened({.WorkingDirectory = Folder.path("project")});
  Sources &Files = Opened.sources();
  EXPECT_EQ(Files.paths(), Paths{"src/a.H"});
  EXPECT_EQ(Files.resolveInclude("b.h", "main.cpp"), "src/a.H");
  EXPECT_EQ(Files.resolveInclude("alias/a.H", "main.cpp"), "src/a.H");
  for (const char *Path : {"s.h", "shared/secret.h", "../outside/secret.h", "pipe.cpp"}) {
    EXPECT_EQ(Files.resolveInclude(Path, "main.cpp"), std::nullopt) << Path;
    EXPECT_EQ(Files.read(Path), nullptr) << Path;
  }
  const Outcome Found = Opened.analyze(Command::Check);
  EXPECT_EQ(Found.HostFiles, 1U);
  EXPECT_EQ(Found.Vendored, (Paths{"s.h", "shared"}));
}

TEST(Discovery, NamesAFileThatCannotBeRead) {
  const Sandbox Folder(emptyFiles({"locked.cpp"}));
  ASSERT_EQ(Folder.shell("chmod 755 . .. && chmod 0 locked.cpp").Status, 0);
  Project Opened({.WorkingDirectory = Folder.root(), .UseCache = false});
  // The superuser can read anything.
  const uid_t User = ::geteuid(), Nobody = 65534;
  ASSERT_EQ(::seteuid(User == 0 ? Nobody : User), 0);
  EXPECT_EQ(errorOf([&] { Opened.analyze(Command::Check); }),
            "cannot read " + Folder.path("locked.cpp") + ": Permission denied");
  ASSERT_EQ(::seteuid(User), 0);
}

TEST(Includes, AreFoundWithoutIncludePaths) {
  const Sandbox Folder(emptyFiles({"a/src/main.cpp", "a/src/Util.h", "a/include/gfx/Pass.h",
                                   "b/include/gfx/Pass.h", "b/src/vulkan.h", "shaders/lib/fog.glsl"}));
  Project Opened({.WorkingDirectory = Folder.root()});
  const auto Find = [&](std::string_view Spelling) {
    return Opened.sources().resolveInclude(Spelling, "a/src/main.cpp").value_or("none");
  };
  EXPECT_EQ(Find("util.H"), "a/src/Util.h");
  EXPECT_EQ(Find("..\\..\\B\\include\\gfx\\pass.h"), "b/include/gfx/Pass.h");
  EXPECT_EQ(Find("gfx/Pass.h"), "a/include/gfx/Pass.h");
  EXPECT_EQ(Find("res://fog.glsl"), "shaders/lib/fog.glsl");
  EXPECT_EQ(Find("vulkan/vulkan.h"), "none");
  EXPECT_EQ(Project({.WorkingDirectory = Folder.root(), .IncludePaths = {"b/include"}})
                .sources()
                .resolveInclude("gfx/Pass.h", "a/src/main.cpp"),
            "b/include/gfx/Pass.h");
}

TEST(CompileDatabase, GivesOnlyIncludePathsAndDefinesAndRunsNothing) {
  const Sandbox Folder(emptyFiles({"a.cpp", "b.cpp", "inc/x.h"}));
  const std::string In = R"("directory": ")" + Folder.path("build") + R"(", )";
  Folder.write("build/compile_commands.json",
               "[{" + In +
                   R"("file": "../a.cpp", "command": "touch ran -I ../inc -I/usr/include -DA=\"1 2\" -D B )" +
                   R"(-Xclang -load -Xclang x.so -o ran -MF ran @more"}, {)" + In +
                   R"("file": "../b.cpp", "arguments": ["cl.exe", "/DB", "/Fo", "ran"]}])");
  const BuildFlags Flags = readCompileDatabase(Folder.path("build"), Folder.root());
  EXPECT_EQ(Flags.IncludePaths, Paths{"inc"});
  EXPECT_EQ(Flags.definesOf("a.cpp"), (Paths{"A=1 2", "B"}));
  EXPECT_EQ(Flags.definesOf("inc/x.h"), Paths{"B"});
  Project({.WorkingDirectory = Folder.root(), .BuildDirectory = "build"}).analyze(Command::Check);
  EXPECT_EQ(Folder.shell("find . -name ran").Out, "");
}

TEST(Config, ReadsEveryKey) {
  const Config Settings =
      parseConfig("version = 1\nportable = true\ndefines = ['A=1']\ninclude-paths = ['a\\b']\n"
                  "baseline = 'known.json'\n[depth]\nscene = 'reversed'\nshadow = 'forward'\n"
                  "[rules]\nprojection = 'off'\ncompare-op = 'note'\n"
                  "[[allow]]\npath = 'x.werl'\nrule = 'compare-op'\n");
  EXPECT_TRUE(Settings.Portable);
  EXPECT_EQ(Settings.Defines, Paths{"A=1"});
  EXPECT_EQ(Settings.IncludePaths, Paths{"a/b"});
  EXPECT_EQ(Settings.Baseline, "known.json");
  EXPECT_EQ(Settings.Scene, Convention::Reversed);
  EXPECT_EQ(Settings.Shadow, Convention::Forward);
  EXPECT_EQ(Settings.Severities.at("projection"), std::nullopt);
  EXPECT_EQ(Settings.Severities.at("compare-op"), Severity::Note);
  EXPECT_EQ(Settings.Allowed, (std::vector<Allowance>{{"x.werl", "compare-op"}}));
}

TEST(Config, NamesTheLineOfEachFault) {
  const std::pair<std::string, std::string> Cases[] = {
      {"\nexcludes = []", ".revz.toml:2: unknown key 'excludes'"},
      {"[depth]\n\nsceen = 'forward'", ".revz.toml:3: unknown key 'sceen'"},
      {"[depth]\nscene = 'reverse'", ".revz.toml:2: unknown convention 'reverse'"},
      {"[rules]\ncompare = 'off'", ".revz.toml:2: unknown rule 'compare'"},
      {"exclude = 'a'", ".revz.toml:1: expected a list"},
      {"exclude = [\n'[']", ".revz.toml:2: '[' is no pattern"},
      {"baseline = '../x'", ".revz.toml:1: '../x' must be a path inside the project"},
      {"new = 1\nversion = 2", ".revz.toml:2: version 2 needs a newer revz"},
      {"\n[depth", ".revz.toml:2: "}};
  for (const auto &Case : Cases)
    EXPECT_EQ(errorOf([&] { parseConfig(Case.first); }).substr(0, Case.second.size()), Case.second);
}

TEST(Config, RecordsTheConventionAndKeepsTheRest) {
  const auto Record = [](const std::string &Text) {
    return recordInConfig(Text, Convention::Reversed, Convention::Forward);
  };
  EXPECT_EQ(Record(""), "version = 1\n\n[depth]\nscene = \"reversed\"\nshadow = \"forward\"\n");
  EXPECT_EQ(
      Record("# é\r\n[depth] # ours\r\nscene = 'forward' # so far\r\n\r\n[rules]"),
      "# é\r\n[depth] # ours\r\nscene = \"reversed\" # so far\r\nshadow = \"forward\"\r\n\r\n[rules]\r\n");
  EXPECT_EQ(Record("depth.shadow = 'forward'\n"), "depth.shadow = 'forward'\ndepth.scene = \"reversed\"\n");
  EXPECT_EQ(Record("depth = {}\n"), "depth = { shadow = \"forward\", scene = \"reversed\" }\n");
}

TEST(Config, RecordsEachAllowanceOnceAndAsText) {
  const Allowance Odd{"a \"b\"\n[é].werl", "compare-op"};
  for (const char *Start : {"", "allow = []\n"}) {
    const std::string Text = recordInConfig(Start, Convention::Reversed, Convention::Unknown, {Odd, Odd});
    EXPECT_EQ(parseConfig(Text).Allowed, std::vector{Odd});
    EXPECT_EQ(recordInConfig(Text, Convention::Reversed, Convention::Unknown, {Odd}), Text);
  }
}

TEST(Staged, ServesTheIndexAndTheLastCommit) {
  const Sandbox Folder(FileMap{{"sub/.revz.toml", ""},
                               {"sub/same.h", "1"},
                               {"sub/staged.h", "1"},
                               {"sub/both.h", "1"},
                               {"sub/gone.h", "1"}});
  ASSERT_EQ(Folder
                .shell("git init -q && git add . && git commit -qm one && cd sub && printf 2 | tee staged.h "
                       "both.h new.h && "
                       "git add . && printf 3 | tee both.h untracked.h intended.h && git add -N intended.h "
                       "&& rm gone.h")
                .Status,
            0);
  Project Opened({.WorkingDirectory = Folder.path("sub"), .Staged = true});
  std::string Seen;
  for (const std::string &Path : Opened.sources().paths())
    Seen += Path + "=" + Opened.sources().read(Path)->text() + (Opened.isStaged(Path) ? "s" : "") +
            (Opened.hasUnstagedChanges(Path) ? "u " : " ");
  EXPECT_EQ(Seen, ".revz.toml= both.h=2su gone.h=1u new.h=2s same.h=1 staged.h=2s ");

  const std::unique_ptr<Project> Earlier = Opened.lastCommit();
  EXPECT_EQ(Earlier->sources().read("staged.h")->text(), "1");
  EXPECT_EQ(Earlier->sources().read("new.h"), nullptr);
}

TEST(Staged, TakesGitsLineEndConversionForNoChange) {
  const Sandbox Folder(FileMap{{"a.h", "1\r\n"s}});
  ASSERT_EQ(Folder.shell("git init -q && git config core.autocrlf true && git add . && touch a.h").Status, 0);
  Project Opened({.WorkingDirectory = Folder.root(), .Staged = true});
  EXPECT_FALSE(Opened.hasUnstagedChanges("a.h"));
  EXPECT_EQ(Opened.sources().read("a.h")->text(), "1\r\n");
  EXPECT_EQ(Opened.lastCommit(), nullptr);
}

TEST(Staged, NeedsARepository) {
  const Sandbox Folder;
  EXPECT_TRUE(errorOf([&] {
                Project({.WorkingDirectory = Folder.root(), .Staged = true});
              }).starts_with("--staged needs a git repository"));
}

} // namespace
} // namespace revz::test
