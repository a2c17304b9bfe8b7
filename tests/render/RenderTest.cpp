// Draws each renderer of fixtures/render on Mesa's software drivers, migrates it, and draws it again.
#include "tests/render/Judge.h"
#include "tests/render/Renderer.h"

#include <gtest/gtest.h>

using namespace revz;

/// Returns the frame after the migration.
static Frame expectSameDrawing(const Renderer &Program, Shadows Expected, const std::string &Argument = "") {
  SCOPED_TRACE(Argument);
  const Drawing Before = Program.drawOriginal(Argument);
  const Drawing After = Program.drawChanged(Argument);
  EXPECT_EQ(faultsOfMigration(Before.Captured, After.Captured, Expected), "");
  EXPECT_EQ(After.Printed, Before.Printed);
  return After.Captured;
}

TEST(Render, SkyAndFog) {
  const Renderer Valley("valley", GraphicsApi::OpenGl);
  Valley.migrate();
  EXPECT_EQ(expectSameDrawing(Valley, Shadows::Mirrored).Depths.at("texture2").Bits, 32U);
}

TEST(Render, DeferredOpenGl) {
  const Renderer Courtyard("courtyard", GraphicsApi::OpenGl);
  Courtyard.migrate();
  expectSameDrawing(Courtyard, Shadows::Mirrored);
}

TEST(Render, DeferredOpenGlWithForwardShadows) {
  const Renderer Courtyard("courtyard", GraphicsApi::OpenGl);
  Courtyard.migrate({"--keep-forward", "shadow"});
  expectSameDrawing(Courtyard, Shadows::Kept);
}

TEST(Render, VulkanEngine) {
  const Renderer Engine("engine", GraphicsApi::Vulkan);
  Engine.migrate();
  for (const char *Language : {"glsl", "hlsl"})
    EXPECT_EQ(expectSameDrawing(Engine, Shadows::Mirrored, Language).Depths.at("image0").Bits, 32U);
}

TEST(Render, VulkanEngineWithForwardShadows) {
  const Renderer Engine("engine", GraphicsApi::Vulkan);
  Engine.migrate({"--keep-forward", "shadow"});
  for (const char *Language : {"glsl", "hlsl"})
    expectSameDrawing(Engine, Shadows::Kept, Language);
}

// The usual recipe, with nothing left out: clip control, clear, comparisons, planes and the sky.
TEST(Render, RegexRewriteChangesThePicture) {
  const Renderer Valley("valley", GraphicsApi::OpenGl);
  Valley.rewriteWithSed(R"(
    s/return window;/((void (*)(GLenum, GLenum))glfwGetProcAddress("glClipControl"))(GL_LOWER_LEFT, 0x935F); &/
    s/return window;/glClearDepth(0.0); glDepthFunc(GL_GREATER); &/
    s/GL_LESS/GL_GREATER/
    s/GL_LEQUAL/GL_GEQUAL/
    s/perspective\((.*), (\w+), (\w+)\);/perspectiveZO(\1, \3, \2);/
    s/(\w+)\.xyww/vec4(\1.xy, 0.0, \1.w)/
  )");
  const std::string Faults = faultsOfMigration(Valley.drawOriginal().Captured, Valley.drawChanged().Captured);
  EXPECT_TRUE(Faults.starts_with("picture: ") && Faults.ends_with(" pixels changed\n")) << Faults;
}

struct SpherePixels {
  size_t Red = 0;
  size_t Green = 0;
};

static SpherePixels countSpherePixels(const Drawing &Drawn) {
  const std::vector<uint8_t> &Rgb = Drawn.Captured.Rgb;
  SpherePixels Count;
  for (size_t At = 0; At < Rgb.size(); At += 3) {
    Count.Red += Rgb[At] > 2 * Rgb[At + 1];
    Count.Green += Rgb[At + 1] > 2 * Rgb[At];
  }
  return Count;
}

static void expectZFightingCured(const std::vector<std::string> &Options) {
  const Renderer Spheres("spheres", GraphicsApi::OpenGl);
  Spheres.migrate(Options);
  const SpherePixels Before = countSpherePixels(Spheres.drawOriginal());
  const SpherePixels After = countSpherePixels(Spheres.drawChanged());
  EXPECT_GT(Before.Red, 10000U);
  EXPECT_EQ(After.Red, 0U);
  EXPECT_EQ(After.Green, Before.Red + Before.Green);
}

TEST(Render, ZFightingIsCured) { expectZFightingCured({}); }

TEST(Render, ZFightingIsCuredWithAnInfiniteFarPlane) { expectZFightingCured({"--infinite-far"}); }
