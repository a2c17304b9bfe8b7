// Decides, from all sites, which convention a project follows and which sites a command reports.
#pragma once

#include "lib/flow/Site.h"

namespace revz {

struct Analysis;

enum class Standing : uint8_t {
  NoDepth,  ///< Nothing depends on the convention.
  Forward,  ///< Forward throughout: `check --fix` declines and points to `migrate`.
  Mixed,    ///< Partly reversed.
  Reversed, ///< By its configuration, or by its projection, clear and compare: `migrate` changes nothing.
  Engine,   ///< An engine owns the convention and is reversed: both commands fix what is forward.
};

struct Selection {
  Standing Project = Standing::NoDepth;
  /// Shadow maps are forward on purpose, or stay so after this migration.
  bool ShadowStaysForward = false;
  std::vector<Site> Sites;
};

Selection selectSites(const Analysis &Run);

} // namespace revz
