// Code that turns an engine's own comparison into an API's, or into another: a switch, a chain of
// conditions, or a table. What is mirrored is then the value that it translates, never the entries.
#pragma once

#include "lib/flow/Program.h"

namespace revz {

struct Translation {
  Node Input;
  bool Flips = false;      ///< It turns less into greater.
  bool IsSwitched = false; ///< A flag decides whether it does.
  bool IsDefault = false;  ///< The entry is for no input in particular.
};

/// For a Call, an Index or a constant that is an entry of a translation. A translation that knows only one
/// direction is none, since its input could not be mirrored.
std::optional<Translation> translationAt(const Program &Code, Node Value);

/// Whether the code around a label tells both less and greater apart, as a translation does.
bool isAmongBothDirections(Node Label);

/// For a value in a switch that translates an engine's filter, address mode, border or reduction: what the
/// switch is on. Otherwise null.
Node samplerModeBehind(Node Value);

/// Whether a comparison is listed beside most of the others, so that it says nothing about the convention.
bool isInMenu(Node Constant);

} // namespace revz
