// A run that starts from the last one's results must find what a run from nothing finds, with less work.
#include "lib/project/Project.h"
#include "lib/project/Wire.h"
#include "lib/source/Hash.h"
#include "tests/support/Case.h"

#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Process.h>
#include <random>

namespace revz::test {
namespace {

/// A project that is edited step by step. Each step is checked against a run that keeps no result of a rule.
class Evolving {
public:
  explicit Evolving(const FileMap &Files) : Folder(Files) {
    // Otherwise the outcome of another test with these files would be found in the cache.
    Folder.write("unique.h", "// " + Folder.root() + "\n");
    analyze();
  }

  /// Replaces the first Old in the file.
  Evolving &edit(const std::string &Path, const std::string &Old, const std::string &New) {
    std::string Text = Folder.read(Path);
    Folder.write(Path, Text.replace(Text.find(Old), Old.size(), New));
    return analyze();
  }

  Evolving &analyze() {
    Parses = 0;
    Found = Project({.WorkingDirectory = Folder.root()}).analyze(Command::Check, [&](size_t Done, size_t) {
      Parses = Done;
    });
    // Other settings have results of their own, but share the parsed files.
    const std::string Unused = "unused" + std::to_string(++Steps);
    Folder.shell("mkdir " + Unused);
    EXPECT_EQ(
        describe(Found),
        describe(
            Project({.WorkingDirectory = Folder.root(), .IncludePaths = {Unused}}).analyze(Command::Check)));
    return *this;
  }

  size_t sitesIn(const std::string &Path) const {
    return llvm::count_if(Found.Sites, [&](const Site &Each) { return Each.Where.Path == Path; });
  }

  Sandbox Folder;
  Outcome Found;
  size_t Parses = 0;

private:
  static std::multiset<std::string> describe(const Outcome &Whole) {
    std::multiset<std::string> Lines;
    const auto Add = [&](const Span &Where, const std::string &Title, const auto &Result) {
      Lines.insert(
          llvm::formatv("{0}:{1} {2} {3}", Where.Path, Where.Begin, Title, hashOf(wire::Writer::of(Result))));
    };
    for (const Site &Each : Whole.Sites)
      Add(Each.Where, Each.Rule, Each);
    for (const Site &Each : Whole.Chosen.Sites)
      Add(Each.Where, "chosen " + Each.Rule, Each);
    for (const Gap &Each : Whole.Gaps)
      Add(Each.Where, Each.Reason, Each);
    for (const Camera &Each : Whole.Cameras)
      Add(Each.Where, "camera", Each);
    return Lines;
  }

  unsigned Steps = 0;
};

std::string fragmentShader(const std::string &Body, const std::string &Top = "") {
  return "#version 330\n" + Top + "in vec2 uv;\nout vec4 color;\nvoid main() {\n" + Body + "}\n";
}

FileMap engine() {
  return {{"gfx.h",
           "#define SKY_TEST GL_LEQUAL\nstruct Pass { int order; int test; };\nextern float clearTo;\n"
           "void setTest(int test);\ninline int half(int x) { return x / 2; }\n"},
          {"gfx.cpp",
           "#include \"gfx.h\"\nint count() { return 1; }\nvoid setTest(int test) { glDepthFunc(test); }\n"
           "void run(Pass pass) { setTest(pass.test); glClearDepth(clearTo); }\nvoid sky() { "
           "setTest(SKY_TEST); }\n"},
          {"values.cpp", "#include \"gfx.h\"\nfloat clearTo = 1.0f;\nPass opaque = {GL_GREATER, GL_LESS};\n"},
          {"audio.cpp", "#include \"gfx.h\"\nvoid play(Pass &pass) { beep(); }\n"},
          {"main.cpp", "#include \"gfx.h\"\nint main() {\n  glEnable(GL_DEPTH_TEST);\n  Texture scene = "
                       "makeTexture(GL_RGBA8);\n"
                       "  Material fog(\"fog.frag\");\n  fog.set(\"source\", scene);\n}\n"},
          {"fog.frag", fragmentShader("  color = vec4(texture(source, uv).r == 1.0 ? 0.0 : 0.5);\n",
                                      "uniform sampler2D source;\n")},
          {"tint.frag", fragmentShader("  color = vec4(0.25);\n")},
          {"common.glsl", "uniform sampler2D stored;\n"},
          {"post/blur.frag", fragmentShader("  color = vec4(texture(stored, uv).r < 0.99 ? 1.0 : 0.0);\n",
                                            "#include \"../common.glsl\"\n")},
          {"post/light.frag",
           fragmentShader(
               "  vec4 p = inverseProjection * vec4(uv, texture(stored, uv).r, 1.0);\n  color = p / p.w;\n",
               "#include \"../common.glsl\"\nuniform mat4 inverseProjection;\n")}};
}

TEST(Reuse, CodeThatNoRuleHasReadRunsNone) {
  Evolving Project(engine());
  EXPECT_EQ(Project.edit("gfx.cpp", "return 1;", "int x = 20;\n  return x + 1;").Found.Spent.Groups, 0U);
  EXPECT_EQ(
      Project.edit("gfx.cpp", "int count", "// Counts.\nfloat twice(float x) { return 2 * x; }\nint count")
          .Found.Spent.Groups,
      0U);
  EXPECT_EQ(Project.edit("values.cpp", "float", "\n\nfloat").Found.Spent.Groups, 0U);
  EXPECT_GT(Project.sitesIn("values.cpp"), 0U);
}

TEST(Reuse, AValueIsFollowedIntoAnotherFile) {
  Evolving Project(engine());
  const Effort Spent = Project.edit("values.cpp", "1.0f", "0.0f").Found.Spent;
  EXPECT_GT(Spent.Groups, 0U);
  EXPECT_EQ(Spent.Shaders, 0U);
}

TEST(Reuse, NewCodeThatALookupWouldFindIsSeen) {
  for (const char *Statement :
       {"setTest(0x0201);", "pass.test = 0x0201;", "clearTo = 1.0f;", "glClearDepthf(1.0f);",
        "Pass other = {0, 0x0201};", "config.depthMode = Mode::LessEqual;"}) {
    Evolving Project(engine());
    ASSERT_EQ(Project.sitesIn("audio.cpp"), 0U);
    EXPECT_GT(Project.edit("audio.cpp", "beep();", Statement).sitesIn("audio.cpp"), 0U) << Statement;
    EXPECT_EQ(Project.edit("audio.cpp", Statement, "beep(2);").sitesIn("audio.cpp"), 0U) << Statement;
  }
}

TEST(Reuse, ADeclarationChangesTheMeaningOfCodeThatStays) {
  Evolving Project(engine());
  EXPECT_GT(Project.edit("gfx.h", "int order; int test;", "int test; int order;").Found.Spent.Groups, 0U);
  const size_t Before = Project.sitesIn("values.cpp");
  Project.edit("gfx.cpp", "int count", "void glClearDepth(float) {}\nint count");
  EXPECT_LT(Project.sitesIn("values.cpp"), Before);
}

TEST(Reuse, AHeaderIsParsedAloneUnlessItsMacrosChangeOrMove) {
  Evolving Project(engine());
  EXPECT_EQ(Project.edit("gfx.h", "x / 2", "x >> 1").Parses, 1U);
  EXPECT_EQ(Project.edit("gfx.h", "#define", "\n#define").Parses, 2U);
  EXPECT_EQ(Project.edit("gfx.h", "GL_LEQUAL", "GL_GEQUAL").Parses, 5U);
}

TEST(Reuse, ShadersAreSolvedAgainOnlyIfTheHostBindsSomethingElse) {
  Evolving Project(engine());
  EXPECT_EQ(Project.edit("audio.cpp", "beep()", "show(source)").Found.Spent.Shaders, 0U);
  ASSERT_EQ(Project.sitesIn("fog.frag"), 0U);
  EXPECT_GT(Project.edit("main.cpp", "GL_RGBA8", "GL_DEPTH_COMPONENT32F").sitesIn("fog.frag"), 0U);
}

TEST(Reuse, AShaderIsSolvedAlone) {
  Evolving Project(engine());
  EXPECT_EQ(Project.edit("tint.frag", "0.25", "0.75").Found.Spent.Shaders, 1U);
  // With the one whose evidence shows that its texture holds depth.
  const size_t Before = Project.sitesIn("post/blur.frag");
  ASSERT_GT(Before, 0U);
  EXPECT_EQ(Project.edit("post/blur.frag", "< 0.99", "> 0.01").Found.Spent.Shaders, 2U);
  EXPECT_EQ(Project.sitesIn("post/blur.frag"), Before);
}

TEST(Reuse, AShaderThatLosesItsEvidenceTakesItFromTheOthers) {
  Evolving Project(engine());
  EXPECT_EQ(Project.edit("post/light.frag", "texture(stored, uv).r", "0.5").sitesIn("post/blur.frag"), 0U);
  EXPECT_GT(Project.edit("post/light.frag", "uv, 0.5", "uv, texture(stored, uv).x").sitesIn("post/blur.frag"),
            0U);
}

TEST(Reuse, ACompromiseEndsWithItsCause) {
  const auto Vertex = [](const std::string &More) {
    return "#version 330\n#include \"snap.glsl\"\nin vec3 corner;\nout vec4 other;\nvoid main() {\n"
           "  gl_Position = snap(corner);\n" +
           More + "}\n";
  };
  const std::string PlainCall = "  other = snap(corner.zyx);\n";
  Evolving Project(FileMap{{"snap.glsl", "vec4 snap(vec3 p) { return vec4(floor(p.xy), 1.0, 1.0); }\n"},
                           {"a.vert", Vertex(PlainCall)},
                           {"b.vert", Vertex("")},
                           {"c.vert", Vertex("")}});
  ASSERT_EQ(Project.sitesIn("snap.glsl"), 0U);
  EXPECT_GT(Project.edit("a.vert", PlainCall, "").sitesIn("snap.glsl"), 0U);
}

TEST(Reuse, FollowsAnIncludeWithAnOddName) {
  Evolving Project(
      FileMap{{"sky.chunk", "vec4 pin(vec4 p) { return p.xyww; }\n"},
              {"sky.vert", "#version 330\n#include \"sky.chunk\"\nin vec4 p;\nuniform mat4 projection;\n"
                           "void main() { gl_Position = pin(projection * p); }\n"}});
  EXPECT_GT(Project.edit("sky.chunk", "vec4", "\nvec4").sitesIn("sky.chunk"), 0U);
}

/// Fixtures side by side, and random edits to them. REVZ_SEED varies both.
void editAtRandom(unsigned Round) {
  constexpr size_t Fixtures = 10, Steps = 24;
  std::mt19937_64 Dice(hashOf(Round, llvm::sys::Process::GetEnv("REVZ_SEED").value_or("")));
  const auto AnyOf = [&](const auto &Items) { return *std::next(Items.begin(), Dice() % Items.size()); };
  FileMap Files, Fixed;
  std::vector<std::string> Sources, Lines;
  for (size_t Number = 0; Number < Fixtures; ++Number) {
    const Case Drawn(AnyOf(caseNames()));
    const std::string Folder = "p" + std::to_string(Number) + "/";
    for (const auto &[Path, Text] : Drawn.Before) {
      if (Path.ends_with(".toml"))
        continue;
      Sources.push_back(Folder + Path);
      Files[Folder + Path] = Text;
      Fixed[Folder + Path] = Drawn.After.contains(Path) ? Drawn.After.at(Path) : Text;
      for (const llvm::StringRef Line : llvm::split(Text, '\n'))
        Lines.push_back(Line.str());
    }
  }
  Evolving Project(Files);
  size_t Spared = 0;
  for (size_t Step = 0; Step < Steps && !testing::Test::HasFailure(); ++Step) {
    const std::string Path = AnyOf(Sources), Old = Project.Folder.read(Path);
    const size_t Start = Old.rfind('\n', Dice() % (Old.size() + 1)) + 1;
    const std::string Above = Old.substr(0, Start), Below = Old.substr(Start);
    const std::string New = AnyOf(std::array{Fixed[Path], Files[Path], Above + "// A note.\n" + Below,
                                             Above + AnyOf(Lines) + "\n" + Below,
                                             Above + llvm::StringRef(Below).split('\n').second.str()});
    SCOPED_TRACE(Path + " was\n" + Old + "and is\n" + New);
    Project.Folder.write(Path, New);
    Spared += New != Old && Project.analyze().Found.Spent.Groups < 4;
  }
  EXPECT_GT(Spared, 0U);
}

TEST(Reuse, SurvivesRandomEdits) {
  for (unsigned Round = 0; Round < 3; ++Round)
    editAtRandom(Round);
}

} // namespace
} // namespace revz::test
