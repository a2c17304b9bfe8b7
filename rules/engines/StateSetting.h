#pragma once

#include "lib/flow/Site.h"

#include <optional>

namespace revz {

/// `Key = Value`, in whatever syntax.
struct StateSetting {
  std::string_view Key;
  std::string_view Value;
  Span Where; ///< Of the value.
};

/// The value of a literal such as `-1.5f`.
std::optional<double> numberIn(std::string_view Literal);

/// The site for a depth test, a sampler's comparison or a depth bias. None for any other key, and for a
/// value that is its own mirror image. A bias has no polarity of its own.
std::optional<Site> siteOf(const StateSetting &Setting);

} // namespace revz
