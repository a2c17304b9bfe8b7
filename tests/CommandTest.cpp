// `check`, `migrate` and `explain`, as a user runs them.
#include "tests/support/Samples.h"

#include <gmock/gmock.h>

namespace revz::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// A depth test that no edit can mirror.
FileMap withHardSite(FileMap Files) {
  Files["src/material.cpp"] = "void load(VkPipelineDepthStencilStateCreateInfo &state, FILE *file) {\n"
                              "  state.depthCompareOp = VkCompareOp(fgetc(file));\n"
                              "}\n";
  return Files;
}

TEST(Commands, RefuseBadInputAndWriteNothing) {
  const Sandbox Box(forwardRenderer());
  const std::map<std::vector<std::string>, std::string> Causes{
      {{"migrate", "--write", "missing"}, "missing"},
      {{"migrate", "--write", "-o", "patch"}, "--write"},
      {{"migrate", "--partial"}, "--write"},
      {{"migrate", "--keep-forward", "scene"}, "shadow"},
      {{"migrate", "-o", "no/such/folder"}, "no/such/folder"},
      {{"check", "--format", "xml"}, "xml"},
      {{"check", "--diff", "--format", "json"}, "standard output"},
      {{"check", "--baseline", "none.json"}, "--update-baseline"},
      {{"check", "--baseline", "src/clear.cpp"}, "not JSON"},
      {{"check", "-j", "0"}, "--jobs"},
      {{"explain", "compare"}, "neither a rule nor"},
      {{"mirgate"}, "mirgate"},
      {{}, "Usage"}};
  for (const auto &[Command, Cause] : Causes) {
    const Result Run = Box.revz(Command);
    EXPECT_EQ(Run.Status, 2) << Cause;
    EXPECT_THAT(Run.Err, HasSubstr(Cause));
  }
  EXPECT_EQ(Box.shell("revz migrate > /dev/full").Status, 2);
  EXPECT_EQ(Box.shell("revz check > /dev/full").Status, 2);
  EXPECT_EQ(Box.files(), forwardRenderer());
}

TEST(Migrate, PrintsThePatchAndWritesNothingByDefault) {
  const Sandbox Box(forwardRenderer());
  const Result Run = Box.revz({"migrate"});
  EXPECT_EQ(Run.Status, 0);
  EXPECT_THAT(Run.Out, StartsWith("diff --git"));
  EXPECT_THAT(Run.Err, HasSubstr("The patch rewrites 3 sites"));
  EXPECT_EQ(Box.files(), forwardRenderer());
  EXPECT_EQ(Box.revz({"migrate", "--format", "json", "-o", "../patch"}).json().getArray("findings")->size(),
            3U);
  EXPECT_EQ(Box.read("../patch"), Run.Out);
}

TEST(Migrate, LeavesAReversedProjectAlone) {
  for (const FileMap &Files : {faultyRenderer(), renderer(/*Reversed=*/true)}) {
    const Sandbox Box(Files);
    const Result Run = Box.revz({"migrate", "--write", "--unsafe"});
    EXPECT_EQ(Run.Status, 0);
    EXPECT_THAT(Run.Err, StartsWith("This project is already reversed"));
    EXPECT_EQ(Box.files(), Files);
  }
}

TEST(Migrate, RecordsNothingWhereThereIsNoDepth) {
  const Result Run = Sandbox(FileMap{{"main.c", "int main() { return 0; }\n"}}).revz({"migrate"});
  EXPECT_EQ(Run.Status, 0);
  EXPECT_EQ(Run.Out, "");
}

TEST(Migrate, NeverPassesOffHalfAsWhole) {
  const Sandbox Box(withHardSite(forwardRenderer()));
  const Result Declined = Box.revz({"migrate", "--write"});
  EXPECT_EQ(Declined.Status, 1);
  EXPECT_THAT(Declined.Err, StartsWith("This migration is not complete"));
  EXPECT_EQ(Box.files(), withHardSite(forwardRenderer()));

  EXPECT_EQ(Box.revz({"migrate", "--write", "--partial"}).Status, 1);
  EXPECT_THAT(Box.read("src/material.cpp"), HasSubstr("  // revz: pending compare-op\n  state."));
  EXPECT_EQ(Box.revz({"migrate"}).Status, 1);
  EXPECT_THAT(Box.revz({"check"}).Out, HasSubstr("src/material.cpp:3:26: error: pending"));
  Box.shell("sed -i '/revz: pending/d' src/material.cpp");
  EXPECT_EQ(Box.revz({"check"}).Status, 0);
}

TEST(Commands, ShowAFileThatCouldNotBeParsedInTheirStatus) {
  for (const FileMap &Files : {forwardRenderer(), reversedRenderer()}) {
    const Sandbox Box(Files);
    Box.shell("truncate --size 200M src/huge.cpp");
    const Result Run = Files.contains(".revz.toml") ? Box.revz({"check"}) : Box.revz({"migrate", "--write"});
    EXPECT_EQ(Run.Status, 1);
    EXPECT_THAT(Run.Out + Run.Err, HasSubstr("src/huge.cpp:1: not analyzed"));
    EXPECT_EQ(Box.read("src/pipeline.cpp"), Files.at("src/pipeline.cpp"));
  }
}

TEST(Migrate, TakesOneFolderAtATimeAndMirrorsEachOnce) {
  const Sandbox Box(forwardRenderer());
  Box.write("viewer/pass.cpp", pipelineWith("LESS", "describeViewer"));
  Box.commit();
  EXPECT_EQ(Box.revz({"migrate", "src/clear.cpp"}).Status, 2);
  EXPECT_THAT(Box.revz({"migrate", "src", "--write"}).Err, HasSubstr("1 site outside"));
  Box.revz({"migrate", "src", "--write", "--partial"});
  EXPECT_EQ(Box.read("viewer/pass.cpp"), pipelineWith("LESS", "describeViewer"));
  EXPECT_THAT(Box.revz({"migrate", "src"}).Err, HasSubstr("already reversed"));
  EXPECT_EQ(Box.revz({"migrate", "--write"}).Status, 0);
  EXPECT_EQ(Box.read("viewer/pass.cpp"), pipelineWith("GREATER", "describeViewer"));
  EXPECT_EQ(Box.read("src/pipeline.cpp"), pipelineWith("GREATER"));
}

TEST(Check, PointsAForwardProjectToMigrateAndFixesNothing) {
  const Sandbox Box(forwardRenderer());
  const Result Run = Box.revz({"check", "--fix"});
  EXPECT_EQ(Run.Status, 1);
  EXPECT_THAT(Run.Out, HasSubstr("Next: `revz migrate"));
  EXPECT_EQ(Box.files(), forwardRenderer());
}

TEST(Check, ShowsAFixAndThenMakesIt) {
  const Sandbox Box(faultyRenderer());
  const Result Shown = Box.revz({"check", "--diff"});
  EXPECT_EQ(Shown.Status, 1);
  EXPECT_THAT(Shown.Out, HasSubstr("\n+  state.depthCompareOp = VK_COMPARE_OP_GREATER;\n"));
  EXPECT_EQ(Box.files(), faultyRenderer());
  EXPECT_EQ(Box.revz({"check", "--fix"}).Status, 0);
  EXPECT_EQ(Box.read("src/decals.cpp"), pipelineWith("GREATER", "describeDecals"));
}

TEST(Check, NarrowsToPathsAndReportsFromTheWorkingDirectory) {
  const Sandbox Box(faultyRenderer("effects/decals.cpp"));
  EXPECT_EQ(Box.revz({"check", "src"}).Status, 0);
  EXPECT_THAT(Box.shell("cd src && revz check").Out, StartsWith("../effects/decals.cpp:3:26: error"));
}

TEST(Check, TakesSeveritiesFromTheSettingsWhichMigrateOverrules) {
  const Sandbox Box(faultyRenderer());
  Box.write(".revz.toml", reversedRenderer()[".revz.toml"] + "[rules]\ncompare-op = \"note\"\n");
  const Result Run = Box.revz({"check"});
  EXPECT_EQ(Run.Status, 0);
  EXPECT_THAT(Run.Out, HasSubstr(": note: "));

  const Sandbox Forward(forwardRenderer());
  Forward.write(".revz.toml", "[rules]\ncompare-op = \"off\"\n");
  EXPECT_THAT(Forward.revz({"check"}).Out, Not(HasSubstr("[compare-op]")));
  EXPECT_THAT(Forward.revz({"migrate"}).Out, HasSubstr("VK_COMPARE_OP_GREATER"));
}

TEST(Check, BaselineSurvivesMovedLinesAndAcceptsNothingNew) {
  const Sandbox Box(faultyRenderer());
  EXPECT_EQ(Box.revz({"check", "--baseline", "known.json", "--update-baseline"}).Status, 0);
  Box.shell(R"(sed -i -e '1i // Decals.' -e 's/^  /\t/' -e 's/$/\r/' src/decals.cpp)");
  EXPECT_EQ(Box.shell("cd src && revz check --baseline ../known.json").Status, 0);

  Box.write("src/decals.cpp", Box.read("src/decals.cpp") + pipelineWith("LESS", "describeMore"));
  Box.write(".revz.toml", "baseline = \"known.json\"\n" + Box.read(".revz.toml"));
  EXPECT_THAT(Box.revz({"check"}).Out, HasSubstr("Found 1 error; the baseline accepts 1 other."));
  Box.write("known.json", R"({"version": 2, "findings": []})");
  EXPECT_EQ(Box.revz({"check"}).Status, 2);
}

TEST(Check, StagedJudgesTheIndexAndFixesNoFileWithUnstagedChanges) {
  const Sandbox Box(faultyRenderer("src/old.cpp"));
  Box.commit();
  Box.write("src/a.cpp", pipelineWith("LESS", "a"));
  Box.write("src/b.cpp", pipelineWith("LESS", "b"));
  EXPECT_EQ(Box.revz({"check", "--staged"}).Status, 0);
  Box.shell("git add -A && echo // later >> src/b.cpp");
  const Result Run = Box.revz({"check", "--staged", "--fix"});
  EXPECT_EQ(Run.Status, 1);
  EXPECT_THAT(Run.Out, HasSubstr("src/b.cpp has unstaged changes"));
  EXPECT_THAT(Run.Out, Not(HasSubstr("old.cpp")));
  EXPECT_EQ(Box.read("src/a.cpp"), pipelineWith("GREATER", "a"));
  EXPECT_EQ(Box.read("src/b.cpp"), pipelineWith("LESS", "b") + "// later\n");
}

TEST(Check, StagedReportsWhatTheChangeCausesElsewhere) {
  const Sandbox Box(reversedRenderer());
  Box.write("src/ops.h", "const VkCompareOp Test = VK_COMPARE_OP_LESS;\n");
  Box.commit();
  Box.write("src/new.cpp", "#include \"ops.h\"\n"
                           "void f(VkPipelineDepthStencilStateCreateInfo &s) { s.depthCompareOp = Test; }\n");
  EXPECT_THAT(Box.shell("git add -A && revz check --staged").Out, HasSubstr("src/ops.h:1:"));
}

TEST(Check, StagedFindsNoFaultWithCommentsInOtherPrograms) {
  const Sandbox Box(reversedRenderer());
  Box.write("src/main.cpp", "int main() {}\n");
  Box.write("baker/main.cpp", "// revz: forward\n" + pipelineWith("LESS", "bake") + "int main() {}\n");
  Box.commit();
  EXPECT_EQ(Box.shell("echo // more >> src/main.cpp && git add -A && revz check --staged").Status, 0);
}

TEST(Explain, DescribesRulesAndLinesOfEitherConvention) {
  const Sandbox Box(faultyRenderer());
  EXPECT_THAT(Box.revz({"explain"}).Out, HasSubstr("\nstale-binary "));
  EXPECT_THAT(Box.revz({"explain", "linearization"}).Out, StartsWith("# linearization\n"));
  EXPECT_THAT(Box.revz({"explain", "src/decals.cpp:3:26"}).Out, HasSubstr("forward, scene depth"));
  EXPECT_THAT(Box.revz({"explain", "src/pipeline.cpp:3"}).Out, HasSubstr("reversed, scene depth"));
  EXPECT_THAT(Box.revz({"explain", "src/pipeline.cpp:1"}).Out, HasSubstr("found nothing"));
}

TEST(Terminal, GetsProgressAndColourUnlessNoColorIsSet) {
  const Sandbox Box(faultyRenderer());
  const std::string OnTerminal = "TERM=xterm script --quiet --command 'revz check --no-cache' /dev/null";
  EXPECT_THAT(Box.shell(OnTerminal).Out, testing::AllOf(HasSubstr("\x1B["), HasSubstr("Reading file")));
  EXPECT_THAT(Box.shell("NO_COLOR=1 " + OnTerminal).Out, Not(HasSubstr("\x1B")));
  const Result Piped = Box.shell("TERM=xterm revz check --no-cache");
  EXPECT_THAT(Piped.Out, Not(HasSubstr("\x1B")));
  EXPECT_EQ(Piped.Err, "");
}

} // namespace
} // namespace revz::test
