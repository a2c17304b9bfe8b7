#include "tests/render/Renderer.h"

#include <gtest/gtest.h>

namespace revz {

namespace fs = std::filesystem;

Renderer::Renderer(std::string Name, GraphicsApi Api)
    : Name(std::move(Name)), Api(Api),
      Results(fs::path(REVZ_RENDER_RESULTS) / testing::UnitTest::GetInstance()->current_test_info()->name()) {
  fs::remove_all(Results);
  fs::create_directories(Results);
  std::vector<std::string> Parts = {"CMakeLists.txt", "shapes", this->Name};
  if (Api == GraphicsApi::OpenGl)
    Parts.emplace_back("glkit");
  for (const std::string &Part : Parts)
    fs::copy(fs::path(REVZ_RENDERERS_SOURCE) / Part, Copy.path(Part), fs::copy_options::recursive);
  Copy.commit();
}

std::string Renderer::run(const std::string &Script, const std::vector<std::string> &Arguments) const {
  const test::Result Done = Copy.shell(Script, Arguments);
  if (Done.Status != 0)
    throw std::runtime_error(Script + ": status " + std::to_string(Done.Status) + "\n" + Done.Out + Done.Err);
  return Done.Out;
}

void Renderer::rebuild() const {
  run(R"(cmake -C "$1" -G Ninja -B ../build && cmake --build ../build)", {REVZ_RENDER_CACHE});
}

void Renderer::migrate(const std::vector<std::string> &Options) const {
  const std::string Patch = Results / "migration.patch";
  std::vector<std::string> Arguments = {"migrate", "-o", Patch};
  Arguments.insert(Arguments.end(), Options.begin(), Options.end());
  const test::Result Migration = Copy.revz(Arguments);
  EXPECT_TRUE(Migration.Status == 0 || Migration.Status == 1) << Migration.Err;
  run(R"(git apply "$1")", {Patch});
  EXPECT_EQ(Copy.shell("git grep -n -A1 'revz: pending'").Out, "") << Migration.Err;

  const test::Result Check = Copy.revz({"check", "--format", "github"});
  EXPECT_EQ(Check.Out.find("::error"), std::string::npos) << Check.Out;
  EXPECT_LE(Check.Status, Migration.Status) << Check.Out << Check.Err;
  EXPECT_EQ(Copy.revz({"migrate"}).Out, "");
  rebuild();
}

void Renderer::rewriteWithSed(const std::string &Script) const {
  run(R"(git ls-files | xargs sed -E -i "$1")", {Script});
  rebuild();
}

Drawing Renderer::draw(const std::string &Build, const std::string &Label,
                       const std::string &Argument) const {
  const std::string Capture = Results / (Argument.empty() ? Label : Label + "-" + Argument);
  const std::string Library = Api == GraphicsApi::OpenGl ? REVZ_CAPTURE_OPENGL : REVZ_CAPTURE_VULKAN;
  // Without the version override Mesa offers OpenGL 4.5 to a program that asked for 3.3.
  std::string Printed =
      run(R"(xvfb-run --auto-servernum --server-args='-screen 0 640x480x24 -noreset' env "$@")",
          {"LIBGL_ALWAYS_SOFTWARE=1", "MESA_GL_VERSION_OVERRIDE=3.3",
           std::string("VK_ICD_FILENAMES=") + REVZ_LAVAPIPE, "LD_PRELOAD=" + Library,
           "REVZ_CAPTURE=" + Capture, Build + "/bin/" + Name, Argument});
  return {Frame::load(Capture), std::move(Printed)};
}

Drawing Renderer::drawOriginal(const std::string &Argument) const {
  return draw(REVZ_RENDERERS_BUILD, "before", Argument);
}

Drawing Renderer::drawChanged(const std::string &Argument) const {
  return draw("../build", "after", Argument);
}

} // namespace revz
