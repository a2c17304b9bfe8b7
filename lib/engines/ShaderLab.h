#pragma once

#include "lib/shader/RawLexer.h"
#include "lib/shader/ShaderSource.h"

namespace revz {

/// One of Unity's `.shader` files, taken apart.
struct ShaderLab {
  struct Block {
    uint32_t Begin = 0;
    uint32_t End = 0;
    std::string_view Keyword;    ///< `CGPROGRAM`, `HLSLINCLUDE`, ...
    std::vector<uint32_t> Scope; ///< Where the braces around it open, outermost first.
    std::string PassName;
  };

  /// The parts point into Text.
  explicit ShaderLab(const std::string &Text);

  std::vector<Block> Blocks;
  std::vector<RawToken> Commands; ///< The tokens outside the blocks.
};

/// A shader for each program of a ShaderLab file, or one for any other of Unity's shader files.
std::vector<ShaderSource> unityShadersOf(ShaderSource Whole);

} // namespace revz
