// What names suggest. A name alone supports at most a fix for review.
#pragma once

#include <cstdint>
#include <string_view>

namespace revz {

enum MatrixHint : uint8_t {
  Projects = 1 << 0,   ///< Its output is in clip space.
  Unprojects = 1 << 1, ///< Its input is in clip space.
  Inverted = 1 << 2,
  IsMatrix = 1 << 3,
};

uint8_t matrixHintsOf(std::string_view Name);

/// A texture or value whose name says raw depth, and not a distance or a height field.
bool namesRawDepth(std::string_view Name);
bool namesLinearDepth(std::string_view Name);

bool namesNearPlane(std::string_view Name);
bool namesFarPlane(std::string_view Name);

} // namespace revz
