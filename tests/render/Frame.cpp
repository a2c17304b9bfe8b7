#include "tests/render/Frame.h"

#include <png.h>

#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace revz {

namespace fs = std::filesystem;

static void loadPicture(const fs::path &Path, Frame &Into) {
  png_image Image{.version = PNG_IMAGE_VERSION};
  if (!png_image_begin_read_from_file(&Image, Path.c_str()))
    throw std::runtime_error(Path.string() + ": " + Image.message);
  Image.format = PNG_FORMAT_RGB;
  Into.Width = Image.width;
  Into.Height = Image.height;
  Into.Rgb.resize(PNG_IMAGE_SIZE(Image));
  if (!png_image_finish_read(&Image, nullptr, Into.Rgb.data(), 0, nullptr))
    throw std::runtime_error(Path.string() + ": " + Image.message);
}

Frame Frame::load(const fs::path &Directory) {
  Frame Result;
  loadPicture(Directory / "color.png", Result);
  std::ifstream Index(Directory / "frame.txt");
  Index >> Result.ClipZeroToOne;
  for (std::string Name; Index >> Name;) {
    DepthBuffer &Depth = Result.Depths[Name];
    Index >> Depth.Width >> Depth.Height >> Depth.Bits;
    const fs::path Path = Directory / (Name + ".f32");
    Depth.Values.resize(fs::file_size(Path) / sizeof(float));
    std::ifstream(Path, std::ios::binary)
        .read(reinterpret_cast<char *>(Depth.Values.data()), Depth.Values.size() * sizeof(float));
  }
  return Result;
}

// The third frame shows state that leaks from one frame into the next.
bool isFrameToCapture() {
  static int Count = 0;
  return ++Count == 3;
}

static void save(const Frame &Captured, const fs::path &Directory) {
  fs::create_directories(Directory);
  png_image Image{.version = PNG_IMAGE_VERSION, .width = Captured.Width, .height = Captured.Height};
  Image.format = PNG_FORMAT_RGB;
  if (!png_image_write_to_file(&Image, (Directory / "color.png").c_str(), 0, Captured.Rgb.data(), 0, nullptr))
    throw std::runtime_error(Image.message);
  std::ofstream Index(Directory / "frame.txt");
  Index << Captured.ClipZeroToOne << '\n';
  for (const auto &[Name, Depth] : Captured.Depths) {
    Index << Name << ' ' << Depth.Width << ' ' << Depth.Height << ' ' << Depth.Bits << '\n';
    std::ofstream(Directory / (Name + ".f32"), std::ios::binary)
        .write(reinterpret_cast<const char *>(Depth.Values.data()), Depth.Values.size() * sizeof(float));
  }
}

void saveAndExit(const Frame &Captured) {
  const char *Directory = std::getenv("REVZ_CAPTURE");
  save(Captured, Directory ? Directory : "capture");
  std::fflush(nullptr);
  std::_Exit(0);
}

} // namespace revz
