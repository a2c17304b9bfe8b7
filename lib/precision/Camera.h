#pragma once

#include "lib/precision/Scheme.h"
#include "lib/source/Span.h"

namespace revz {

/// Where a camera's depth format comes from.
enum class BufferKind : uint8_t {
  Named,   ///< The code names it.
  Window,  ///< OpenGL's default framebuffer.
  Unity,   ///< The engine chooses: reversed float, but on OpenGL forward D24.
  Unknown, ///< D24 is assumed.
};

/// A perspective camera of the scene whose planes are constants.
struct Camera {
  Span Where; ///< The near plane.
  Planes Range;
  Scheme Now;
  BufferKind Buffer = BufferKind::Unknown;
  Span FormatAt; ///< For a named format.
};

} // namespace revz
