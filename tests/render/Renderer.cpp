#include "tests/render/Renderer.h"

#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>

namespace revz {

namespace fs = std::filesystem;

constexpr unsigned SecondsPerStep = 300;

static std::string contentsOf(const fs::path &Path) {
  const auto Buffer = llvm::MemoryBuffer::getFile(Path.string());
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

Renderer::Renderer(std::string Name, GraphicsApi Api)
    : Name(std::move(Name)), Api(Api),
      Work(fs::path(REVZ_RENDER_WORK) / testing::UnitTest::GetInstance()->current_test_info()->name()),
      Source(Work / "source") {
  fs::remove_all(Work);
  fs::create_directories(Source);
  std::vector<std::string> Parts = {"CMakeLists.txt", "shapes", this->Name};
  if (Api == GraphicsApi::OpenGl)
    Parts.emplace_back("glkit");
  for (const std::string &Part : Parts)
    fs::copy(fs::path(REVZ_RENDERERS_SOURCE) / Part, Source / Part, fs::copy_options::recursive);
  mustRun({"git", "init", "--quiet"});
}

Renderer::Outcome Renderer::run(const std::vector<std::string> &Command) const {
  const std::string Directory = Source, Out = Work / "stdout", Err = Work / "stderr";
  fs::remove(Out);
  fs::remove(Err);
  std::vector<llvm::StringRef> Words = {"env", "-C", Directory};
  Words.insert(Words.end(), Command.begin(), Command.end());
  const int Status =
      llvm::sys::ExecuteAndWait("/usr/bin/env", Words, std::nullopt, {"", Out, Err}, SecondsPerStep);
  return {Status, contentsOf(Out),
          "$ " + llvm::join(Command, " ") + "\n" + contentsOf(Out) + contentsOf(Err)};
}

std::string Renderer::mustRun(const std::vector<std::string> &Command) const {
  const Outcome Result = run(Command);
  if (Result.Status != 0)
    throw std::runtime_error(Result.Log + "exit status " + std::to_string(Result.Status));
  return Result.Out;
}

void Renderer::rebuild() const {
  mustRun({"cmake", "-C", REVZ_RENDER_CACHE, "-G", "Ninja", "-S", Source, "-B", Work / "build"});
  mustRun({"cmake", "--build", Work / "build"});
}

void Renderer::migrate(const std::vector<std::string> &Options) const {
  const fs::path Patch = Work / "migration.patch";
  std::vector<std::string> Command = {REVZ_PROGRAM, "migrate", "--no-cache", "-o", Patch};
  Command.insert(Command.end(), Options.begin(), Options.end());
  const Outcome Migration = run(Command);
  if (contentsOf(Patch).empty())
    throw std::runtime_error(Migration.Log + "there is no patch");
  EXPECT_EQ(contentsOf(Patch).find("revz: pending"), std::string::npos) << Migration.Log;
  mustRun({"git", "apply", Patch});

  const Outcome Check = run({REVZ_PROGRAM, "check", "--no-cache", "--format", "github"});
  EXPECT_EQ(Check.Out.find("::error"), std::string::npos) << Check.Log;
  EXPECT_LE(Check.Status, Migration.Status) << Check.Log;
  EXPECT_EQ(mustRun({REVZ_PROGRAM, "migrate", "--no-cache"}), "");
  rebuild();
}

void Renderer::rewriteWithSed(const std::string &Script) const {
  mustRun({"find", ".", "-name", ".git", "-prune", "-o", "-type", "f", "-exec", "sed", "-E", "-i", Script,
           "{}", "+"});
  rebuild();
}

Drawing Renderer::draw(const fs::path &Build, const std::string &Label, const std::string &Argument) const {
  const fs::path Capture = Work / (Argument.empty() ? Label : Label + "-" + Argument);
  const std::string Library = Api == GraphicsApi::OpenGl ? REVZ_CAPTURE_OPENGL : REVZ_CAPTURE_VULKAN;
  // Without the version override Mesa offers OpenGL 4.5 to a program that asked for 3.3.
  std::string Printed =
      mustRun({"xvfb-run", "--auto-servernum", "env", "LIBGL_ALWAYS_SOFTWARE=1",
               "MESA_GL_VERSION_OVERRIDE=3.3", std::string("VK_ICD_FILENAMES=") + REVZ_LAVAPIPE,
               "LD_PRELOAD=" + Library, "REVZ_CAPTURE=" + Capture.string(), Build / "bin" / Name, Argument});
  return {Frame::load(Capture), std::move(Printed)};
}

Drawing Renderer::drawOriginal(const std::string &Argument) const {
  return draw(REVZ_RENDERERS_BUILD, "before", Argument);
}

Drawing Renderer::drawChanged(const std::string &Argument) const {
  return draw(Work / "build", "after", Argument);
}

} // namespace revz
