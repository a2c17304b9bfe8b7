#pragma once

#include "lib/flow/Program.h"

namespace revz {

/// Host code that puts a texture in a numbered slot: a Vulkan descriptor write, a Direct3D register, or an
/// engine's `setTexture(2, view)`.
struct SlotWrite {
  std::optional<int> Slot; ///< None if it is computed.
  Node Texture;
};

std::vector<SlotWrite> slotWritesIn(const Program &Code, const Unit &Host);

/// The number in a shader resource's `binding` or `register`.
std::optional<int> slotOf(Node Resource);

} // namespace revz
