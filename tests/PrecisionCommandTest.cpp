#include "tests/support/Sandbox.h"

#include <gtest/gtest.h>

namespace revz::test {
namespace {

std::string vulkanProgram(const std::string &Format, const std::string &Lens) {
  return "void setUp(VkImageCreateInfo &image, VkPipelineDepthStencilStateCreateInfo &depth) {\n"
         "  image.format = " +
         Format +
         ";\n"
         "  depth.depthCompareOp = VK_COMPARE_OP_LESS;\n"
         "  projection = " +
         Lens +
         "(1.0f, 1.5f, 0.1f, 100000.0f);\n"
         "}\n";
}

testing::AssertionResult says(const std::string &Text, const std::string &Part) {
  return Text.find(Part) != std::string::npos ? testing::AssertionSuccess()
                                              : testing::AssertionFailure() << "no '" << Part << "' in:\n"
                                                                            << Text;
}

TEST(PrecisionCommand, GivesStepsAsJsonAndAPlot) {
  const Sandbox Empty;
  const llvm::json::Object Report = Empty
                                        .revz({"precision", "--near", "0.1", "--far", "100000", "--at",
                                               "1000", "--format", "json", "--plot", "a.svg"})
                                        .json();
  std::map<std::string, double> Steps;
  for (const llvm::json::Value &Each : *Report.getArray("steps"))
    Steps[Each.getAsObject()->getString("scheme")->str()] = *Each.getAsObject()->getNumber("step");
  EXPECT_NEAR(Steps["forward-d24"], 0.596, 5e-4);
  EXPECT_NEAR(Steps["reversed-d32f"], 7.28e-5, 5e-8);
  EXPECT_TRUE(Empty.read("a.svg").starts_with("<svg "));
}

TEST(PrecisionCommand, NamesWhatIsWrongWithItsOptions) {
  const Sandbox Empty;
  for (const auto &[Options, Cause] :
       std::map<std::string, std::string>{{"--near 0 --far 10", "--near must be greater than 0"},
                                          {"--near nan --far 10", "--near must be greater than 0"},
                                          {"--near 5 --far 5", "--far must be greater than --near"},
                                          {"--near 1 --far 1e300", "32-bit float"},
                                          {"--near 1", "--far"},
                                          {"--near 1 --far 10 --at 11", "not between the planes"},
                                          {"--near 1 --far 10 --gap 0", "--gap must be"},
                                          {"--near 1 --far 10 --plot main.cpp", "must end in .svg"},
                                          {"--near 1 --far 10 --plot missing/a.svg", "missing/a.svg"},
                                          {". --near 1 --far 10", "excludes"},
                                          {".", "no perspective camera"}}) {
    const Result Refused = Empty.shell("revz precision " + Options);
    EXPECT_EQ(Refused.Status, 2) << Options;
    EXPECT_TRUE(says(Refused.Err, Cause));
  }
  EXPECT_TRUE(Empty.files().empty());
}

TEST(PrecisionCommand, FollowsACameraThroughTheMigration) {
  const Sandbox Project(
      {{"main.cpp", vulkanProgram("VK_FORMAT_D24_UNORM_S8_UINT", "glm::perspectiveRH_ZO")}});
  EXPECT_TRUE(says(Project.revz({"check"}).Out, "A near plane of 6 brings that within 100."));
  EXPECT_TRUE(
      says(Project.revz({"precision", "."}).Out,
           "main.cpp:4: near 0.1, far 100000\nNow forward-d24; after `revz migrate`, reversed-d32f.\n"));
  const std::string Said = Project.revz({"migrate", "--write"}).Err;
  EXPECT_TRUE(says(Said, "cuts the depth step at distance 50000 from 1520 to 0.00284"));
  EXPECT_FALSE(says(Said, "near-plane"));
  EXPECT_TRUE(says(Project.revz({"precision"}).Out, "It is reversed-d32f.\n"));
}

TEST(PrecisionCommand, ReadsAWrittenMatrix) {
  const Sandbox Project({{"main.cpp", "glm::mat4 lens(float fov, float aspect, float n, float f) {\n"
                                      "  glm::mat4 m(0.0f);\n"
                                      "  m[0][0] = 1 / (aspect * tan(fov / 2)); m[1][1] = 1 / tan(fov / 2);\n"
                                      "  m[2][2] = f / (n - f); m[2][3] = -1.0f; m[3][2] = n * f / (n - f);\n"
                                      "  return m;\n"
                                      "}\n" +
                                          vulkanProgram("VK_FORMAT_D32_SFLOAT", "lens")}});
  EXPECT_TRUE(
      says(Project.revz({"precision", "."}).Out, "main.cpp:10: near 0.1, far 100000\nNow forward-d32f;"));
}

TEST(PrecisionCommand, MakesNoCameraOfASettingReadAtRunTime) {
  const Sandbox Project(
      {{"setting.h", "struct Setting { float value; };\n"},
       {"menu.cpp", "#include \"setting.h\"\n"
                    "void reset(Setting &s) { s.value = 1; }\n"
                    "void load(Setting &s) { s.value = atof(text); }\n"},
       {"view.cpp", "#include \"setting.h\"\n"
                    "void look(Setting &reach) { p = glm::perspective(1.f, 1.f, 4.f, reach.value); }\n"}});
  EXPECT_TRUE(says(Project.revz({"precision"}).Err, "no perspective camera"));
}

TEST(PrecisionCommand, SaysWhatBlocksTheGain) {
  const Sandbox Project({{"main.cpp", "int main() {\n"
                                      "  gladLoadGL();\n"
                                      "  glEnable(GL_DEPTH_TEST);\n"
                                      "  projection = glm::perspective(1.0f, 1.5f, 0.1f, 100.0f);\n"
                                      "}\n"}});
  EXPECT_TRUE(says(Project.revz({"migrate"}).Err, "since the scene uses the window's own depth buffer"));
  EXPECT_TRUE(says(Project.revz({"precision", "--format", "json"}).Out, R"("after": "reversed-d24")"));
}

TEST(PrecisionCommand, ReadsUnityScenesAndScripts) {
  const auto Camera = [](const std::string &Orthographic) {
    return "--- !u!20 &1\r\nCamera:\r\n  near clip plane: 0.03\r\n  far clip plane: 5000\r\n  "
           "orthographic: " +
           Orthographic + "\r\n";
  };
  const Sandbox Project({{"Assets/Main.unity", Camera("1") + Camera("0")},
                         {"Assets/Rig.cs", "class Rig { float reach = 2e4f; void Start() {\n"
                                           "  // old.nearClipPlane = 5f;\n"
                                           "  eye.nearClipPlane = .01f; eye.farClipPlane = reach;\n"
                                           "  map.nearClipPlane = Height(); } }\n"}});
  const Result Said = Project.revz({"precision", "."});
  EXPECT_TRUE(says(Said.Out, "Assets/Main.unity:8: near 0.03, far 5000\n"));
  EXPECT_TRUE(says(Said.Out, "Assets/Rig.cs:3: near 0.01, far 20000\n"));
  EXPECT_EQ(Project.revz({"precision", "--format", "json"}).json().getArray("cameras")->size(), 2U);
}

} // namespace
} // namespace revz::test
