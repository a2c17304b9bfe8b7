#include "tests/support/Sandbox.h"
#include "tests/values/Interpreter.h"

#include <array>
#include <gtest/gtest.h>
#include <random>

namespace revz::test {
namespace {

constexpr std::string_view Start = "// statements\n";

/// A shader that shows `result` in grey. `d` and `gl_FragCoord.z` are raw depth.
std::string shaderWith(const std::string &Statements) {
  return "#version 450\n"
         "layout(set = 0, binding = 0) uniform sampler2D scene;\n"
         "layout(set = 0, binding = 1) uniform Camera { float near; float far; float k; };\n"
         "layout(location = 0) out vec4 colour;\n"
         "void main() {\n"
         "  float d = texelFetch(scene, ivec2(gl_FragCoord.xy), 0).r;\n"
         "  if (d == gl_FragCoord.z) discard;\n" +
         std::string(Start) + Statements + "  colour = vec4(vec3(result), 1.0);\n}\n";
}

template <typename Real> Real shown(std::string Shader, std::map<std::string, Real> Inputs) {
  Shader.erase(0, Shader.find(Start));
  Shader.replace(Shader.find("colour = vec4(vec3"), 18, "colour = (");
  Shader.erase(Shader.rfind(", 1.0)"), 5);
  Interpreter<Real> Machine;
  Machine.Variables = std::move(Inputs);
  return Machine.run(Shader);
}

FileMap migrated(const FileMap &Shaders) {
  const Sandbox Project(Shaders);
  Project.write(".revz.toml", "version = 1\n[depth]\nscene = \"forward\"\n");
  const Result Run = Project.revz({"migrate", "--write", "--partial", "--unsafe"});
  EXPECT_LE(Run.Status, 1) << Run.Err;
  return Project.files();
}

class Generator {
public:
  explicit Generator(unsigned Seed) : Random(Seed) {}

  std::string statements() {
    Names = {"d", "gl_FragCoord.z", "d", "near", "far", "k"};
    std::string Text;
    for (const char *Name : {"a", "b"}) {
      Text += std::string("  float ") + Name + " = " + expression(Random() % 3) + ";\n";
      if (Random() % 4 == 0)
        Text += std::string("  ") + Name + pick({" += ", " -= ", " *= "}) + expression(1) + ";\n";
      Names.emplace_back(Name);
    }
    return Text + "  float result = " + expression(2) + " + a * b;\n";
  }

private:
  std::string pick(const std::vector<std::string> &Choices) { return Choices[Random() % Choices.size()]; }

  std::string expression(unsigned Depth) {
    if (Depth == 0)
      return Random() % 4 ? pick(Names) : pick({"1.0", "0.5", "2.0", "0.001", "0.999", "0.0"});
    const std::array In{expression(Depth - 1), expression(Random() % Depth), expression(0), expression(0)};
    switch (Random() % 12) {
    case 0:
      return pick({"min(", "max(", "step("}) + In[0] + ", " + In[1] + ")";
    case 1:
      return "(" + In[0] + pick({" < ", " > "}) + In[1] + " ? " + In[2] + " : " + In[3] + ")";
    case 2:
      return "mix(" + In[2] + ", " + In[3] + ", " + In[0] + ")";
    case 3:
      return "clamp(" + In[0] + pick({", 0.0, 1.0)", ", 0.25, 0.5)"});
    case 4:
      return pick({"abs(", "sin(", "-("}) + In[0] + ")";
    case 5:
      return "(" + In[0] + pick({" * 2.0 - 1.0)", " * 0.5 + 0.5)"});
    case 6:
      return In[1] + " / (far + " + In[0] + ")";
    default:
      return "(" + In[0] + pick({" + ", " - ", " * "}) + In[1] + ")";
    }
  }

  std::mt19937 Random;
  std::vector<std::string> Names;
};

TEST(Mirror, RandomExpressionsKeepTheirValues) {
  // --gtest_shuffle draws other programs.
  Generator Shaders(GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 7);
  FileMap Before;
  for (int Index = 0; Index < 300; ++Index)
    Before["s" + std::to_string(Index) + ".frag"] = shaderWith(Shaders.statements());
  const FileMap After = migrated(Before);
  size_t Listed = 0;
  for (const auto &[Path, Old] : Before) {
    const std::string &New = After.at(Path);
    if (New.find("revz: pending") != std::string::npos) {
      ++Listed;
      continue;
    }
    // Powers of two, so that values which are equal stay equal once mirrored.
    for (const auto &[Stored, Own] : {std::pair(0.28125, 0.71875), std::pair(0.96875, 0.09375)}) {
      std::map<std::string, double> Inputs{
          {"near", 0.13}, {"far", 61}, {"k", 0.37}, {"d", Stored}, {"gl_FragCoord.z", Own}};
      const double Expected = shown(Old, Inputs);
      Inputs["d"] = 1 - Stored;
      Inputs["gl_FragCoord.z"] = 1 - Own;
      ASSERT_NEAR(shown(New, Inputs), Expected, 1e-7 * (1 + std::abs(Expected))) << Old << New;
    }
  }
  EXPECT_LE(Listed, Before.size() / 50);
}

TEST(Mirror, LinearizationsArePreciseInFloat) {
  const std::vector<std::string> Formulas{
      "float result = near * far / (far - d * (far - near));",
      "float result = (near * far) / (far + d * (near - far));",
      "float result = -near * far / (d * (far - near) - far);",
      "float result = 2.0 * near * far / (far + near - (2.0 * d - 1.0) * (far - near));",
      "float z = d * 2.0 - 1.0;\n  float result = (2.0 * near * far) / (far + near - z * (far - near));",
      "float span = far - near;\n  float result = near * far / (far - d * span);",
      "float below = far - d * (far - near);\n  float result = near * far / below;",
      "float result = 1.0 / (d * (1.0 / far - 1.0 / near) + 1.0 / near);",
      "float result = far / ((1.0 - far / near) * d + far / near);",
      "float q = far / (far - near);\n  float result = -q * near / (d - q);",
      "float result = near * far / mix(far, near, d);",
  };
  FileMap Before;
  for (const std::string &Formula : Formulas)
    Before["s" + std::to_string(Before.size()) + ".frag"] = shaderWith("  " + Formula + "\n");
  const FileMap After = migrated(Before);
  const float Near = 0.1F, Far = 100'000;
  // The worst of a few neighbours, as one point can round well by chance.
  const auto WorstError = [&](const std::string &Shader) {
    double Worst = 0;
    for (const double Distance : {9'980, 9'990, 10'000, 10'010, 10'020}) {
      const auto Depth = static_cast<float>(Near * (Far - Distance) / (Distance * (double{Far} - Near)));
      Worst = std::max(
          Worst, std::abs(shown<float>(Shader, {{"near", Near}, {"far", Far}, {"d", Depth}}) / Distance - 1));
    }
    return Worst;
  };
  for (const auto &Shader : Before)
    EXPECT_LE(WorstError(After.at(Shader.first)), 1e-6) << After.at(Shader.first);

  const std::string Wrapped = shaderWith("  float result = near * far / (far - (1.0 - d) * (far - near));\n");
  EXPECT_GT(WorstError(Wrapped), 1e-3);
}

} // namespace
} // namespace revz::test
