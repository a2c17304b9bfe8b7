// Which of two distances is the near plane, and which the far one.
#pragma once

#include "lib/flow/Program.h"
#include "lib/flow/Site.h"

namespace revz {

enum class Plane : uint8_t { Unknown, Near, Far };

/// What a name alone says: `zNear`, `far_plane`, `m_FarZ`, `znear`.
Plane planeNamed(std::string_view Name);

/// The plane that an expression stands for, by the names that its value passes through: parameters, fields
/// and getters. The earliest name wins, so a parameter `nearZ` that is always given `farZ` is Far.
Plane planeOf(const Program &Code, Node Expression);

/// The constants that may reach an expression through variables, parameters and getters, in rising order.
std::vector<double> constantsReaching(const Program &Code, Node Expression);

struct PlaneOrder {
  Polarity Direction = Polarity::Unknown;
  bool FromConstants = false; ///< Otherwise it rests on names.
};

/// Forward if what a projection takes as its near plane is the nearer of the two.
PlaneOrder orderOfPlanes(const Program &Code, Node AsNear, Node AsFar);

} // namespace revz
