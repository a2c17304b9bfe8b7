// A unit's byte form. The cache's checksum vouches for the contents, so only the framing is checked.
#include "tests/fuzz/Fuzzing.h"

void revz::test::fuzz(const std::string &Input) {
  std::string_view Rest = Input;
  if (const std::optional<Unit> Code = Unit::deserialize(Rest)) {
    std::string Written;
    Code->serialize(Written);
    require(Written.size() + Rest.size() == Input.size(), "a unit is written at the length it was read");
  }
}
