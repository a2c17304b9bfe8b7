// Reading .revz.toml, and recording a migration in it.
#include "lib/project/ConfigFile.h"
#include "lib/source/Error.h"
#include "tests/fuzz/Fuzzing.h"

void revz::test::fuzz(const std::string &Input) {
  std::string Recorded;
  try {
    parseConfig(Input);
    Recorded = recordInConfig(Input, Convention::Reversed, Convention::Forward);
  } catch (const Error &) {
    return;
  }
  const Config Read = parseConfig(Recorded);
  require(Read.Scene == Convention::Reversed && Read.Shadow == Convention::Forward,
          "what is recorded reads back");
}
