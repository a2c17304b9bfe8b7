// Hooks, `revz init`, help and installation.
#include "tests/support/Samples.h"

#include <gmock/gmock.h>
#include <llvm/Support/Regex.h>

namespace revz::test {
namespace {

using testing::HasSubstr;

void expectHookGuards(const Sandbox &Box) {
  Box.write("src/decals.cpp", pipelineWith("LESS", "describeDecals"));
  const Result Refused = Box.shell("git add -A && git commit -m Decals 2>&1");
  EXPECT_EQ(Refused.Status, 1);
  EXPECT_THAT(Refused.Out, HasSubstr("src/decals.cpp:3:26: error"));
  EXPECT_THAT(Refused.Out, HasSubstr("+   state.depthCompareOp = VK_COMPARE_OP_GREATER;"));

  Box.write("src/decals.cpp", pipelineWith("GREATER", "describeDecals"));
  const Result Passed = Box.shell("git commit -a -m Decals 2>&1");
  EXPECT_EQ(Passed.Status, 0) << Passed.Out;
}

/// pre-commit takes hooks from a commit, so those of the checkout, committed or not, are copied into one.
void usePreCommit(const Sandbox &Box) {
  Box.commit();
  const Result Done = Box.shell(R"(set -e
    git init -q ~/revz && mkdir ~/revz/tools
    cp "$1/.pre-commit-hooks.yaml" ~/revz && cp "$1/tools/pre-commit-hook" ~/revz/tools
    git -C ~/revz add -A && git -C ~/revz commit -q -m Hooks
    echo "repos: [{repo: 'file://$HOME/revz', rev: '$(git -C ~/revz rev-parse HEAD)', hooks: [{id: revz}]}]" \
      > .pre-commit-config.yaml
    pre-commit install)",
                                {REVZ_ROOT});
  ASSERT_EQ(Done.Status, 0) << Done.Out << Done.Err;
  Box.commit();
}

TEST(PreCommit, RefusesAForwardTestAndPassesACleanCommit) {
  const Sandbox Box(reversedRenderer());
  usePreCommit(Box);
  expectHookGuards(Box);
}

TEST(PreCommit, ChecksEverythingOutsideACommit) {
  const Sandbox Box(faultyRenderer());
  usePreCommit(Box);
  EXPECT_EQ(Box.shell("git commit --allow-empty -m Nothing").Status, 0);
  const Result All = Box.shell("pre-commit run --all-files");
  EXPECT_EQ(All.Status, 1);
  EXPECT_THAT(All.Out, HasSubstr("[compare-op]"));
}

TEST(Init, RecordsTheConventionThatTheCodeShows) {
  for (const bool Reversed : {false, true}) {
    const Sandbox Box(renderer(Reversed));
    EXPECT_EQ(Box.revz({"init"}).Status, 0);
    EXPECT_THAT(Box.read(".revz.toml"), HasSubstr(Reversed ? "scene = \"reversed\"" : "scene = \"forward\""));
    EXPECT_EQ(Box.revz({"migrate", "--write"}).Status, 0);
    EXPECT_EQ(Box.read("src/pipeline.cpp"), pipelineWith("GREATER"));
  }
}

TEST(Init, InstallsAHookOnce) {
  const Sandbox Box(reversedRenderer());
  Box.commit();
  EXPECT_EQ(Box.revz({"init", "--hook"}).Status, 0);
  EXPECT_THAT(Box.revz({"init", "--hook"}).Out, HasSubstr("already runs revz"));
  EXPECT_EQ(Box.files(), reversedRenderer());
  expectHookGuards(Box);
}

TEST(Init, LeavesAnotherHookAlone) {
  const Sandbox Box(reversedRenderer());
  Box.commit();
  Box.write(".git/hooks/pre-commit", "mine");
  const Result Run = Box.revz({"init", "--hook"});
  EXPECT_EQ(Run.Status, 1);
  EXPECT_THAT(Run.Out, HasSubstr("revz check --staged || exit 1"));
  EXPECT_EQ(Box.read(".git/hooks/pre-commit"), "mine");
}

TEST(Init, WritesNothingIfAHookHasNoRepository) {
  const Sandbox Box(forwardRenderer());
  EXPECT_EQ(Box.revz({"init", "--hook"}).Status, 2);
  EXPECT_EQ(Box.files(), forwardRenderer());
}

TEST(Help, ListsNoOptionThatTheManualLacks) {
  const Sandbox Box;
  const std::string Manual = Box.shell(R"(sed 's/\\-/-/g' "$1/docs/revz.1.in")", {REVZ_ROOT}).Out;
  const std::string Page = Box.shell(R"(cat "$1/docs/commands.md")", {REVZ_ROOT}).Out;
  const llvm::Regex Option("--[a-z-]+");
  for (const char *Command : {"check", "migrate", "explain", "init"}) {
    const Result Help = Box.revz({Command, "--help"});
    EXPECT_EQ(Help.Status, 0);
    EXPECT_THAT(Help.Out, HasSubstr("Example"));
    llvm::SmallVector<llvm::StringRef> Found;
    for (llvm::StringRef Rest = Help.Out; Option.match(Rest, &Found);
         Rest = Rest.substr(Found[0].end() - Rest.begin())) {
      EXPECT_NE(Manual.find(Found[0]), std::string::npos) << Found[0].str();
      EXPECT_NE(Page.find(Found[0]), std::string::npos) << Found[0].str();
    }
  }
}

TEST(Package, HoldsAProgramThatMigratesTheDemoOnItsOwn) {
  const Sandbox Box;
  const Result Run = Box.shell(R"(set -e
    cp -R "$2/glkit" "$2/shapes" "$2/valley" .
    cpack --config "$1/CPackConfig.cmake" -B ~/packages
    dpkg-deb --extract ~/packages/revz_*.deb ~/deb
    test -s ~/deb/usr/share/man/man1/revz.1
    tar -tf ~/packages/revz-*.tar.gz | grep /bin/revz
    PATH=~/deb/usr/bin
    revz explain compare-op
    revz migrate --write
    revz check)",
                               {REVZ_BUILD, REVZ_ROOT "/fixtures/render"});
  EXPECT_EQ(Run.Status, 0) << Run.Out << Run.Err;
  EXPECT_THAT(Run.Err, HasSubstr("Rewrote"));
}

} // namespace
} // namespace revz::test
