#pragma once

#include <string_view>

namespace revz {

/// What a type's spelling says about its shape, in GLSL, HLSL and the common C++ maths libraries.
struct TypeShape {
  unsigned Width = 0;   ///< Lanes of a scalar or vector, or of a matrix's column. 0 for any other type.
  unsigned Columns = 0; ///< 0 unless it is a matrix.
  bool IsInteger = false;

  bool isVector() const { return Width && !Columns; }
  bool isMatrix() const { return Columns != 0; }
};

TypeShape shapeOf(std::string_view Type);

/// The element of an array, container, buffer or patch. Empty for other types.
std::string_view elementOf(std::string_view Type);

/// The type without its qualifier and template arguments.
std::string_view baseNameOf(std::string_view Type);

/// The lane that a swizzle letter selects, or -1.
int laneOf(char Letter);
bool isSwizzle(std::string_view Field);

} // namespace revz
