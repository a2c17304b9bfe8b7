#include "rules/binaries/StaleBinary.h"
#include "tests/support/MemorySources.h"
#include "tests/support/Sandbox.h"

#include <gtest/gtest.h>

namespace revz::test {
namespace {

const std::string Sky = "#version 450\n"
                        "layout(binding = 0) uniform Frame { mat4 viewProjection; } frame;\n"
                        "layout(location = 0) in vec3 direction;\n"
                        "void main() { gl_Position = (frame.viewProjection * vec4(direction, 1.0)).xyww; }\n";
const std::string Plain = "#version 450\n"
                          "layout(binding = 0) uniform Frame { mat4 transform; } frame;\n"
                          "layout(location = 0) in vec4 corner;\n"
                          "void main() { gl_Position = frame.transform * corner; }\n";

/// The command that ends the advice, by the path of each stale binary.
using Commands = std::map<std::string, std::string>;

Commands staleAfter(const std::string &Changed, const ShaderIncludes &Shaders, const FileMap &Bytes) {
  MemorySources Files(Bytes);
  Commands Found;
  for (const Site &Stale : findStaleBinaries({Changed}, Shaders, Files))
    Found[Stale.Where.Path] = Stale.Advice.substr(Stale.Advice.find(": ") + 2);
  return Found;
}

TEST(StaleBinary, IsListedByTheMigrationAloneAndBlocksNothing) {
  const Sandbox Project({{"sky.vert", Sky}, {"mesh.vert", Plain}});
  ASSERT_EQ(Project.shell("for s in *.vert; do glslangValidator -V $s -o $s.spv; done").Status, 0);
  const std::string Binary = Project.read("sky.vert.spv");

  const Result Migrated = Project.revz({"migrate", "--write"});
  EXPECT_EQ(Migrated.Status, 1);
  EXPECT_NE(Migrated.Err.find("glslangValidator -V sky.vert -o sky.vert.spv"), std::string::npos)
      << Migrated.Err;
  EXPECT_NE(Migrated.Err.find("Rebuild 1 compiled shader "), std::string::npos);
  EXPECT_NE(Project.read("sky.vert"), Sky);
  EXPECT_EQ(Project.read("sky.vert").find("revz:"), std::string::npos);
  EXPECT_EQ(Project.read("sky.vert.spv"), Binary);
  EXPECT_EQ(Project.revz({"check"}).Status, 0);
  EXPECT_EQ(Project.revz({"migrate"}).Status, 0);
}

TEST(StaleBinary, IsListedByAFix) {
  const Sandbox Project(
      {{"sky.vert", Sky}, {"sky.vert.spv", ""}, {".revz.toml", "[depth]\nscene = \"reversed\"\n"}});
  EXPECT_EQ(Project.revz({"check"}).Err.find("stale-binary"), std::string::npos);
  const Result Fixed = Project.revz({"check", "--fix"});
  EXPECT_EQ(Fixed.Status, 1) << Fixed.Err;
  EXPECT_NE(Fixed.Out.find("stale-binary"), std::string::npos) << Fixed.Out;
}

TEST(StaleBinary, KnowsSpirvByWhatItHoldsAndRebuildsIt) {
  const std::string Odd = "src/it's $a sky.vert";
  const Sandbox Project({{Odd, Sky}, {"src/mesh.vert", Plain}, {"out/keep", ""}});
  ASSERT_EQ(Project
                .shell("set -e; glslangValidator -V src/it* -o out/0.spv; glslangValidator -V src/mesh.vert "
                       "-o out/1.spv;"
                       "glslangValidator -V -g src/it* -o out/mesh.vert.spv;"
                       "glslangValidator -V --vn skyCode src/it* -o out/embedded.h")
                .Status,
            0);
  const FileMap Before = Project.files();
  const Commands Found = staleAfter(Odd, {{Odd, {}}, {"src/mesh.vert", {}}}, Before);
  EXPECT_EQ(Found.size(), 3U);
  EXPECT_TRUE(Found.contains("out/mesh.vert.spv"));
  for (const std::string Path : {"out/0.spv", "out/embedded.h"}) {
    Project.write(Path, "");
    EXPECT_EQ(Project.shell(Found.at(Path)).Status, 0) << Found.at(Path);
    EXPECT_EQ(Project.read(Path), Before.at(Path));
  }
}

TEST(StaleBinary, TakesNoPartOfALongerNameForAnIdentifier) {
  const std::string Lookalike = "// Frames, frames, viewProjections and directions\n" + Plain;
  const Sandbox Project({{"src/sky.vert", Sky}, {"src/mesh.vert", Lookalike}, {"out/keep", ""}});
  ASSERT_EQ(Project.shell("glslangValidator -V src/sky.vert -o out/0.spv").Status, 0);
  const ShaderIncludes Shaders{{"src/mesh.vert", {}}, {"src/sky.vert", {}}};
  EXPECT_EQ(staleAfter("src/mesh.vert", Shaders, Project.files()), Commands());
  EXPECT_TRUE(staleAfter("src/sky.vert", Shaders, Project.files()).contains("out/0.spv"));
}

TEST(StaleBinary, GoesByNameStageAndFolder) {
  const std::string Hlsl = "float4 main() : SV_Target { return 0; }";
  const ShaderIncludes Shaders{{"a/FogPS.hlsl", {"depth.hlsli"}}, {"a/FogVS.hlsl", {}}, {"b/FogPS.hlsl", {}}};
  EXPECT_EQ(
      staleAfter("depth.hlsli", Shaders,
                 {{"a/FogPS.hlsl", Hlsl},
                  {"a/bin/FogPS.cso", "DXBC"},
                  {"a/bin/FogVS.cso", "DXBC"},
                  {"a/bin/FogDensePS.dxil", "DXBC"},
                  {"a/bin/RainPS.cso", "DXBC"},
                  {"a/FogPS.h", "const BYTE g_fog[] = { 68, 88, 66, 67, 1, 2 };"},
                  {"a/Fog.h", "const int Steps[] = { 1, 2, 3, 4, 5, 6 };"},
                  {"b/FogPS.cso", "DXBC"}}),
      (Commands{{"a/bin/FogPS.cso", "fxc -T ps_5_0 -E main -Fo a/bin/FogPS.cso a/FogPS.hlsl"},
                {"a/bin/FogDensePS.dxil", "dxc -T ps_6_0 -E main -Fo a/bin/FogDensePS.dxil a/FogPS.hlsl"},
                {"a/FogPS.h", "fxc -T ps_5_0 -E main -Vn g_fog -Fh a/FogPS.h a/FogPS.hlsl"}}));
}

TEST(StaleBinary, PrefersWhatIsBesideItToANamesakeElsewhere) {
  const Sandbox Project({{"a/sky.vert", Plain}, {"b/dome.vert", Sky}});
  ASSERT_EQ(Project.shell("glslangValidator -V --target-env spirv1.3 b/dome.vert -o b/sky.vert.spv").Status,
            0);
  const ShaderIncludes Shaders{{"a/sky.vert", {}}, {"b/dome.vert", {}}};
  EXPECT_EQ(staleAfter("a/sky.vert", Shaders, Project.files()), Commands());
  EXPECT_EQ(staleAfter("b/dome.vert", Shaders, Project.files()).at("b/sky.vert.spv"),
            "glslangValidator -V --target-env spirv1.3 b/dome.vert -o b/sky.vert.spv");
}

TEST(StaleBinary, FindsTheEntryPointOfTheStage) {
  const FileMap Files{{"fog.hlsl", "float4 VSMain() { return 0; } float4 PSMain() { return 0; }"},
                      {"fog_ps.dxil", ""}};
  EXPECT_EQ(staleAfter("fog.hlsl", {{"fog.hlsl", {}}}, Files).at("fog_ps.dxil"),
            "dxc -T ps_6_0 -E PSMain -Fo fog_ps.dxil fog.hlsl");
}

TEST(StaleBinary, LeavesAnotherSamplesNamesakeAlone) {
  const ShaderIncludes Shaders{{"a/base.vert", {}}, {"b/other.vert", {}}, {"a/geometry.slang", {}}};
  const FileMap Files{
      {"a/base.vert", Sky}, {"a/geometry.slang", ""}, {"a/geometry.frag.spv", ""}, {"b/base.vert.spv", ""}};
  EXPECT_EQ(staleAfter("a/base.vert", Shaders, Files), Commands());
  EXPECT_TRUE(staleAfter("a/geometry.slang", Shaders, Files).contains("a/geometry.frag.spv"));
}

TEST(StaleBinary, DoesNotTakeAHeaderForItsIncluder) {
  const FileMap Files{{"sky.glsl", ""}, {"sky.vert", Sky}, {"sky.vert.spv", ""}};
  EXPECT_EQ(staleAfter("sky.glsl", {{"sky.glsl", {}}, {"sky.vert", {"sky.glsl"}}}, Files).at("sky.vert.spv"),
            "glslangValidator -V sky.vert -o sky.vert.spv");
}

TEST(StaleBinary, SurvivesEveryTruncation) {
  const Sandbox Project({{"sky.vert", Sky}});
  ASSERT_EQ(Project.shell("glslangValidator -V -g sky.vert -o vert.spv").Status, 0);
  const std::string Whole = Project.read("vert.spv");
  for (size_t Size = 0; Size < Whole.size(); ++Size)
    ASSERT_EQ(
        staleAfter("sky.vert", {{"sky.vert", {}}}, {{"sky.vert", Sky}, {"vert.spv", Whole.substr(0, Size)}})
            .size(),
        1U);
}

} // namespace
} // namespace revz::test
