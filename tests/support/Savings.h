#pragma once

#include <string>
#include <vector>

namespace revz::test {

/// A way in which editors save a text that is written with LF in ASCII or UTF-8.
struct Saving {
  const char *Name;
  std::string (*Save)(const std::string &Text);
};

/// Each keeps the lines and their numbers, and commutes with an edit to the text.
const std::vector<Saving> &savings();

} // namespace revz::test
