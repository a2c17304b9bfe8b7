// The patch, and writing files: all or nothing, whatever goes wrong.
#include "tests/support/Samples.h"
#include "tests/support/Savings.h"

#include <csignal>
#include <gmock/gmock.h>

namespace revz::test {
namespace {

using testing::HasSubstr;

FileMap savedAs(FileMap Files, const Saving &Way) {
  for (auto &[Path, Text] : Files)
    if (Path != ".revz.toml")
      Text = Way.Save(Text);
  return Files;
}

void expectPatchGives(const Sandbox &Box, const FileMap &After, const std::string &Folder = ".") {
  const Result Applied = Box.shell(
      "cd \"$1\" && revz migrate -o ~/patch; git apply --whitespace=nowarn ~/patch 2>~/git", {Folder});
  EXPECT_EQ(Applied.Status, 0) << Applied.Err;
  EXPECT_EQ(Box.read("../git"), "");
  EXPECT_EQ(Box.files(), After);
}

TEST(Patch, AppliesHoweverFilesAreSaved) {
  for (const Saving &Way : savings()) {
    SCOPED_TRACE(Way.Name);
    const Sandbox Box(savedAs(forwardRenderer(), Way));
    Box.commit();
    expectPatchGives(Box, savedAs(reversedRenderer(), Way));
  }
}

TEST(Patch, KeepsMixedLineEndsAndOtherEncodings) {
  const Saving Mixed{
      "", [](const std::string &Text) { return "// \xC9\xEE\xB6\xC8 \x95\x5C\x8E\xA6 caf\xE9\r\n" + Text; }};
  expectPatchGives(Sandbox(savedAs(forwardRenderer(), Mixed)), savedAs(reversedRenderer(), Mixed));
}

TEST(Patch, AppliesUnderAutoCrLf) {
  const Sandbox Box(forwardRenderer());
  Box.commit();
  ASSERT_EQ(Box.shell("git config core.autocrlf true && rm -r src && git checkout -q .").Status, 0);
  FileMap After = savedAs(reversedRenderer(), savings().front());
  After[".revz.toml"] = savings().front().Save(After[".revz.toml"]);
  expectPatchGives(Box, After);
}

TEST(Patch, AppliesWhereGitRecodesUtf16) {
  FileMap Before = savedAs(forwardRenderer(), savings()[2]);
  FileMap After = savedAs(reversedRenderer(), savings()[2]);
  Before[".gitattributes"] = After[".gitattributes"] = "*.cpp working-tree-encoding=UTF-16LE-BOM\n";
  const Sandbox Box(Before);
  Box.commit();
  expectPatchGives(Box, After);
}

TEST(Patch, AppliesToOddNamesAndExecutableFiles) {
  FileMap Before = forwardRenderer();
  FileMap After = reversedRenderer();
  for (const char *Path :
       {"src/with space.CPP", "d\xC3\xA9j\xC3\xA0 vu/a \"b\".cpp", "caf\xE9.cpp", "-tab\t.cpp"}) {
    Before[Path] = pipelineWith("LESS");
    After[Path] = pipelineWith("GREATER");
  }
  const Sandbox Box(Before);
  Box.shell("chmod +x src/clear.cpp");
  expectPatchGives(Box, After);
  EXPECT_EQ(Box.shell("test -x src/clear.cpp").Status, 0);
}

TEST(Patch, AppliesInARootBelowTheTopOfTheRepository) {
  FileMap Before{{"game/.revz.toml", "version = 1\n"}};
  FileMap After;
  for (const auto &[Path, Text] : forwardRenderer())
    Before["game/" + Path] = Text;
  for (const auto &[Path, Text] : reversedRenderer())
    After["game/" + Path] = Text;
  const Sandbox Box(Before);
  Box.commit();
  expectPatchGives(Box, After, "game");
}

/// The forward renderer takes four steps: three sources, then .revz.toml.
constexpr int Steps = 4;

Result writeWithFault(const Sandbox &Box, const std::string &Fault, int Step) {
  return Box.shell("FAULT=$1 FAULT_AT=$2 LD_PRELOAD=$3 exec revz migrate --write",
                   {Fault, std::to_string(Step), REVZ_RENAME_FAULT});
}

void expectRefused(const Result &Run, const std::string &Cause) {
  EXPECT_EQ(Run.Status, 2);
  EXPECT_THAT(Run.Err, HasSubstr(Cause));
}

TEST(Write, KeepsModesAndMakesBackups) {
  const Sandbox Box(forwardRenderer());
  Box.shell("chmod 750 src/clear.cpp");
  EXPECT_EQ(Box.revz({"migrate", "--write", "--backup"}).Status, 0);
  FileMap After = reversedRenderer();
  for (const auto &[Path, Text] : forwardRenderer())
    After[Path + ".orig"] = Text;
  EXPECT_EQ(Box.files(), After);
  EXPECT_EQ(Box.shell("stat -c %a src/clear.cpp src/clear.cpp.orig").Out, "750\n750\n");
}

TEST(Write, NeverOverwritesABackup) {
  const Sandbox Box(forwardRenderer());
  Box.write("src/pipeline.cpp.orig", "precious");
  const FileMap Before = Box.files();
  expectRefused(Box.revz({"migrate", "--write", "--backup"}), "src/pipeline.cpp.orig already exists");
  EXPECT_EQ(Box.files(), Before);
}

TEST(Write, RefusesAReadOnlyFile) {
  const Sandbox Box(forwardRenderer());
  Box.shell("chmod 444 src/pipeline.cpp");
  expectRefused(Box.revz({"migrate", "--write"}), "src/pipeline.cpp is read-only");
  EXPECT_EQ(Box.files(), forwardRenderer());
}

TEST(Write, ChangesNothingPastAFileSizeLimit) {
  FileMap Before = forwardRenderer();
  Before["src/pipeline.cpp"] += std::string(100'000, '\n');
  const Sandbox Box(Before);
  expectRefused(Box.shell("ulimit -f 16 && exec revz migrate --write"), "File too large");
  EXPECT_EQ(Box.files(), Before);
}

TEST(Write, LeavesNoHalfOfAPatch) {
  const Sandbox Box(forwardRenderer());
  expectRefused(Box.shell("ulimit -f 1 && exec revz migrate -o patch"), "File too large");
  EXPECT_EQ(Box.files(), forwardRenderer());
}

TEST(Write, IsUndoneByAFullDiskOrAnInterruptAtAnyStep) {
  const Sandbox Box(forwardRenderer());
  for (int Step = 1; Step <= Steps; ++Step) {
    expectRefused(writeWithFault(Box, "fail", Step), "No space left");
    expectRefused(writeWithFault(Box, std::to_string(Step % 2 ? SIGINT : SIGTERM), Step), "interrupted");
    EXPECT_EQ(Box.files(), forwardRenderer()) << Step;
  }
}

TEST(Write, IsUndoneByTheNextRunAfterAKillAtAnyStep) {
  for (int Step = 1; Step <= Steps; ++Step) {
    const Sandbox Box(forwardRenderer());
    EXPECT_LT(writeWithFault(Box, std::to_string(SIGKILL), Step).Status, 0);
    for (const auto &[Path, Text] : forwardRenderer())
      EXPECT_THAT(Box.read(Path), testing::AnyOf(Text, reversedRenderer()[Path]));
    EXPECT_THAT(Box.revz({"migrate", "--write"}).Err, HasSubstr("undone"));
    EXPECT_EQ(Box.files(), reversedRenderer()) << Step;
  }
}

TEST(Write, KeepsAnEditMadeAfterAKill) {
  const Sandbox Box(forwardRenderer());
  writeWithFault(Box, std::to_string(SIGKILL), 2);
  Box.write("src/camera.cpp", "// mine\n");
  expectRefused(Box.revz({"migrate", "--write"}), "src/camera.cpp has been edited since");
  EXPECT_EQ(Box.read("src/camera.cpp"), "// mine\n");
  Box.shell("cp .revz-journal/0.old src/camera.cpp");
  EXPECT_EQ(Box.revz({"migrate", "--write"}).Status, 0);
  EXPECT_EQ(Box.files(), reversedRenderer());
}

TEST(Write, KeepsAFileThatChangedSinceItWasRead) {
  const Sandbox Box(forwardRenderer());
  expectRefused(writeWithFault(Box, "echo // mine >> src/pipeline.cpp", 1), "src/pipeline.cpp has changed");
  FileMap Expected = forwardRenderer();
  Expected["src/pipeline.cpp"] += "// mine\n";
  EXPECT_EQ(Box.files(), Expected);
}

TEST(Write, MakesASecondRunWaitAndMirrorsOnce) {
  const Sandbox Box(forwardRenderer());
  EXPECT_EQ(writeWithFault(Box, "(revz migrate --write 2>~/log; mv ~/log ~/second) & sleep 0.5", 2).Status,
            0);
  EXPECT_THAT(Box.shell("until test -e ~/second; do sleep 0.1; done; cat ~/second").Out,
              HasSubstr("already reversed"));
  EXPECT_EQ(Box.files(), reversedRenderer());
}

TEST(Write, StaysInsideTheProjectAndEditsALinkedFileOnce) {
  const Sandbox Box(forwardRenderer());
  Box.write("../outside/pass.h", pipelineWith("LESS"));
  Box.write("src/user.cpp", "#include \"../../outside/pass.h\"\n#include \"linked.h\"\n");
  Box.shell(
      "ln -s ../../outside/pass.h src/linked.h; ln -s ../outside folder; ln -s pipeline.cpp src/again.cpp");
  Box.revz({"migrate", "--write", "--partial"});
  EXPECT_EQ(Box.read("../outside/pass.h"), pipelineWith("LESS"));
  EXPECT_EQ(Box.read("src/pipeline.cpp"), pipelineWith("GREATER"));
  EXPECT_EQ(Box.shell("test -L src/again.cpp && test -L src/linked.h").Status, 0);
}

TEST(Write, RefusesAJournalThatPointsOutside) {
  const Sandbox Box(forwardRenderer());
  // The path is `../x`, in hexadecimal.
  Box.write(".revz-journal/steps.json", R"({"version": 1, "steps": [{"path": "2E2E2F78", "hash": ""}]})");
  expectRefused(Box.revz({"check"}), ".revz-journal is damaged");
}

} // namespace
} // namespace revz::test
