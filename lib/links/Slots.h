#pragma once

#include "lib/flow/Program.h"

namespace revz {

/// Host code that puts a texture in a numbered slot: a Vulkan descriptor write, a Direct3D register, or an
/// engine's `setTexture(2, view)`.
struct SlotWrite {
  std::optional<int> Slot; ///< None if it is computed.
  Node Texture;
};

/// The image descriptor types in what the project's helpers return.
std::vector<Node> returnedImageTypes(const Program &Code);
/// Returned is the result of returnedImageTypes, which is the same for every Host.
std::vector<SlotWrite> slotWritesIn(const Program &Code, const Unit &Host, std::span<const Node> Returned);

/// The number in a shader resource's `binding` or `register`.
std::optional<int> slotOf(Node Resource);

} // namespace revz
