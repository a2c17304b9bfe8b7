#include "lib/project/Project.h"
#include "tests/support/Sandbox.h"

#include <gtest/gtest.h>
#include <llvm/Support/Compiler.h>

namespace revz::test {
namespace {

using Paths = std::vector<std::string>;

const std::string Pass = "void draw() { glDepthFunc(GL_LESS); }\n";

FileMap renderer() {
  return {{"main.cpp", "#include \"state.h\"\nvoid draw() { glDepthFunc(TEST); glClearDepth(1.0); }\n"},
          {"gfx/state.h", "#define TEST GL_LESS\n"},
          {"other.cpp", "void sky() { glDepthFunc(GL_LEQUAL); }\n"},
          {"pin.glsl", "vec4 pin(vec4 p) { return p.xyww; }\n"},
          {"sky.vert", "#version 330\n#include \"pin.glsl\"\nin vec4 p;\nuniform mat4 projection;\n"
                       "void main() { gl_Position = pin(projection * p); }\n"}};
}

std::string repeated(const std::string &Text, size_t Count) {
  std::string Joined;
  while (Count-- > 0)
    Joined += Text;
  return Joined;
}

/// An analysis of a folder, and how many files had to be parsed for it.
struct Analyzed {
  explicit Analyzed(const Sandbox &Folder, ProjectOptions Options = {}) {
    Options.WorkingDirectory = Folder.root();
    Found = Project(Options).analyze(Command::Check, [&](size_t Done, size_t) { Parses = Done; });
  }

  std::string sites() const {
    std::string Text;
    for (const Site &Each : Found.Sites)
      Text +=
          Each.Rule + ' ' + Each.Where.Path + ':' + std::to_string(Each.Where.Begin) + Each.Message + '\n';
    return Text;
  }

  Outcome Found;
  size_t Parses = 0;
};

/// Expects that the one faulty file is listed with Why, and that the files around it are analysed.
void expectLossOfOneFile(const std::string &Text, const std::string &Why, WorkerLimits Limits = {}) {
  const Sandbox Folder(FileMap{{"a.cpp", Pass + repeated("\n", 100)},
                               {"bad.cpp", Text},
                               {"c.cpp", "void c(){glDepthFunc(GL_LESS);}"}});
  const Analyzed Run(Folder, {.Jobs = 1, .Limits = Limits});
  EXPECT_EQ(Run.Found.Failed, Paths{"bad.cpp"});
  ASSERT_EQ(Run.Found.Gaps.size(), 1U);
  EXPECT_EQ(Run.Found.Gaps[0].Where.Path, "bad.cpp");
  EXPECT_EQ(Run.Found.Gaps[0].Reason.substr(0, Why.size()), Why);
  EXPECT_NE(Run.sites().find("compare-op a.cpp"), std::string::npos);
  EXPECT_NE(Run.sites().find("compare-op c.cpp"), std::string::npos);
}

TEST(Workers, AnAbortCostsOneFile) { expectLossOfOneFile("// fault: abort\n" + Pass, "the parser crashed"); }

TEST(Workers, AKillCostsOneFile) { expectLossOfOneFile("// fault: kill\n" + Pass, "the parser crashed"); }

TEST(Workers, AHangCostsOneFile) {
  expectLossOfOneFile("// fault: hang\n" + Pass, "the parser did not finish within 2 seconds",
                      {.Seconds = 2});
}

TEST(Workers, RunningOutOfMemoryCostsOneFile) {
  if (LLVM_ADDRESS_SANITIZER_BUILD)
    GTEST_SKIP() << "memory is not limited under AddressSanitizer";
  expectLossOfOneFile("// fault: exhaust memory\n" + Pass, "the parser ran out of memory",
                      {.Mebibytes = 200});
}

TEST(Workers, AFileIsNotBlamedForWhatAnEarlierOneLeftBehind) {
  const Sandbox Folder(FileMap{{"a.cpp", "// fault: poison the next parse\n" + Pass}, {"b.cpp", Pass}});
  EXPECT_EQ(Analyzed(Folder, {.Jobs = 1}).Found.Failed, Paths{});
}

TEST(Limits, AnOversizedFileIsRefused) {
  expectLossOfOneFile(Pass + std::string(MaxFileBytes, ' '), "the file is larger than 16 MiB");
}

TEST(Limits, HostileFilesAreRefusedUnderACapOnTimeAndMemory) {
  std::string Doubling = "#define M0 glDepthFunc(GL_LESS);\n";
  for (int Level = 1; Level <= 40; ++Level)
    Doubling += "#define M" + std::to_string(Level) + repeated(" M" + std::to_string(Level - 1), 2) + '\n';
  const FileMap Hostile{
      {"brackets.cpp", "float depth = " + repeated("(", 100'000) + "1" + repeated(")", 100'000) + ";"},
      {"chain.cpp", "float depth(float z) { return z" + repeated(" + z", 5'000) + "; }"},
      {"macros.cpp", Doubling + "void draw() { M40 }"},
      {"macros.frag", "#version 330\n" + Doubling + "void main() { M40 gl_FragDepth = 1.0; }"},
      {"sparse.cpp", ""}};
  for (const auto &[Name, Text] : Hostile) {
    const Sandbox Folder(FileMap{{Name, Text}});
    const std::string Grow = Text.empty() ? "truncate -s 100G " + Name + "; " : "";
    const std::string Cap = LLVM_ADDRESS_SANITIZER_BUILD ? "" : "ulimit -t 20; ulimit -d 2000000; ";
    const Result Check = Folder.shell(Grow + Cap + "revz check --format json");
    EXPECT_EQ(Check.Status, Text.empty() ? 1 : 0) << Check.Err;
    EXPECT_EQ(Check.json().getArray("unanalyzed")->size(), 1U) << Check.Out;
    EXPECT_EQ(Check.Out.find("crashed"), std::string::npos) << Check.Out;
  }
}

TEST(Cache, ParsesOnlyWhatAChangeReaches) {
  const Sandbox Folder(renderer());
  // Enough files for the cache to bundle them.
  for (int Number = 0; Number < 40; ++Number)
    Folder.write("pass" + std::to_string(Number) + ".cpp", Pass);
  const Analyzed Cold(Folder);
  const auto ExpectParses = [&](size_t Count, const ProjectOptions &Options = {}) {
    const Analyzed Cached(Folder, Options);
    ProjectOptions Fresh = Options;
    Fresh.UseCache = false;
    EXPECT_EQ(Cached.Parses, Count);
    EXPECT_EQ(Cached.sites(), Analyzed(Folder, Fresh).sites());
  };
  ExpectParses(0);
  Folder.write("other.cpp", "void sky() { glDepthFunc(GL_GEQUAL); }\n");
  ExpectParses(1);
  Folder.write("gfx/state.h", "#define TEST GL_GREATER\n");
  ExpectParses(2);
  // A new header takes the place of the one that was found before.
  Folder.write("state.h", "\n#define TEST GL_LEQUAL\n");
  ExpectParses(2);
  ExpectParses(46, {.Defines = {"FAST"}});
}

TEST(Cache, ChangesNoOutputWhenDamagedSharedOrUnwritable) {
  const Sandbox Folder(renderer()), Stored;
  const std::string Check = "REVZ_CACHE_DIR=" + Stored.path("cache") + " revz migrate --format json ";
  const std::string Expected = Folder.shell(Check + "--no-cache -j 1").Out;
  ASSERT_NE(Expected.find("compare-op"), std::string::npos);
  EXPECT_EQ(Stored.shell("ls").Out, "");
  EXPECT_EQ(Folder.shell(Check + "--no-cache -j 7").Out, Expected);
  EXPECT_EQ(Folder.shell("(ulimit -f 0; " + Check + ") | cat").Out, Expected);

  Folder.shell("for n in 1 2 3 4; do " + Check + "> " + Stored.path("$n") + " & done; wait");
  for (const char *Name : {"1", "2", "3", "4"})
    EXPECT_EQ(Stored.read(Name), Expected);
  for (const char *Damage :
       {"true", "truncate -s -9 $f", "truncate -s 0 $f", "cp $(ls | tail -n 1) $f.x; mv $f.x $f",
        "printf XYZ | dd of=$f bs=1 seek=40 conv=notrunc"}) {
    ASSERT_EQ(Stored.shell("cd cache && for f in llvmcache-*; do " + std::string(Damage) + "; done").Status,
              0);
    EXPECT_EQ(Folder.shell(Check).Out, Expected) << Damage;
  }
}

TEST(Cache, PrunesOtherProjectsAndKeepsOneThatIsLargerThanItsLimit) {
  const Sandbox Folder(renderer()), Stored;
  for (int Number = 0; Number < 40; ++Number)
    Folder.write("pass" + std::to_string(Number) + ".cpp", Pass);
  const std::string Check = "REVZ_CACHE_DIR=" + Stored.root() + " revz check";
  ASSERT_EQ(Folder.shell(Check).Status, 1);
  // Both files are sparse.
  ASSERT_EQ(Stored
                .shell("set -e; truncate -s 1100M $(ls -S | head -n 1); truncate -s 1200M llvmcache-other;"
                       "touch -d yesterday llvmcache-other; rm llvmcache.timestamp")
                .Status,
            0);
  Folder.write("other.cpp", Pass);
  ASSERT_EQ(Folder.shell(Check).Status, 1);
  EXPECT_EQ(Stored.shell("find . -size +1G -printf %s").Out, std::to_string(1100 << 20));
}

TEST(Cache, IsNeverKeptInsideTheProject) {
  const Sandbox Folder(renderer());
  EXPECT_EQ(Folder.shell("REVZ_CACHE_DIR=kept/here revz check").Status, 1);
  EXPECT_NE(Folder.shell("test -e kept").Status, 0);
}

TEST(Pipeline, ParsesEditedTextThroughItsIncludersAndLeavesTheFilesAlone) {
  const Sandbox Folder(renderer());
  Project({.WorkingDirectory = Folder.root()}).inspect(Command::Migrate, [&](Analysis &Run) {
    const auto At = static_cast<uint32_t>(Run.Files.read("pin.glsl")->text().find("xyww"));
    for (const std::string Swizzle : {"xyzz", "xyxx"}) {
      Paths Changed;
      for (const Unit &Code : Run.ParseEdited({{{"pin.glsl", At, At + 4}, {Swizzle}}}))
        if (!Code.named(Swizzle).empty())
          Changed.emplace_back(Code.path());
      EXPECT_EQ(Changed, (Paths{"pin.glsl", "sky.vert"}));
    }
  });
  EXPECT_EQ(Folder.read("pin.glsl"), renderer().at("pin.glsl"));
}

} // namespace
} // namespace revz::test
