#pragma once

#include <string_view>
#include <vector>

namespace revz {

/// A data file compiled into the program, under its path in the checkout.
struct EmbeddedFile {
  std::string_view Path;
  std::string_view Text;
};

const std::vector<EmbeddedFile> &embeddedFiles();

} // namespace revz
