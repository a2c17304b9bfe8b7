#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace revz {

struct DepthBuffer {
  unsigned Width = 0;
  unsigned Height = 0;
  unsigned Bits = 0; ///< 16 and 24 are UNORM, 32 is float.
  std::vector<float> Values;
};

/// One frame of a renderer: what the capture libraries save and the tests compare.
struct Frame {
  unsigned Width = 0;
  unsigned Height = 0;
  std::vector<uint8_t> Rgb; ///< Top row first.
  bool ClipZeroToOne = false;
  std::map<std::string, DepthBuffer> Depths;

  static Frame load(const std::filesystem::path &Directory);
};

/// Counts the frames of the captured process. True for the one to save.
bool isFrameToCapture();
/// Saves the frame in $REVZ_CAPTURE, as color.png, a NAME.f32 per depth buffer and frame.txt.
[[noreturn]] void saveAndExit(const Frame &Captured);

} // namespace revz
