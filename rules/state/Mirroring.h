// The edits that mirror one value of API state.
#pragma once

#include "rules/state/MirrorPlan.h"

namespace revz {

/// The enumerator of the same enumeration that compares the other way round, or null.
Node oppositeOf(Node Enumerator);

/// A number as it is written, with its sign.
bool isLiteral(Node Value);

/// Number in the style of the literal Model: 0 after `1.f` is `0.f`.
std::string numberLike(std::string_view Model, double Number);

/// An edit that gives `1 - Value`, or nothing if Value cannot be replaced where it is written.
std::optional<Edit> complementOf(const Program &Code, Node Value, Node Replaced);

/// The site for a cut, complete but for its message. None if the value is its own mirror image.
std::optional<Site> siteFor(Analysis &Run, const MirrorPlan &Plan, Quantity Kind, const Cut &Place,
                            std::string Rule);

/// What the table calls a sink: "`depthCompareOp` of Vulkan".
std::string describe(const ApiValue &Sink);

} // namespace revz
