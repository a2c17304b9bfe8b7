#pragma once

#include "lib/flow/Site.h"
#include "lib/source/SourceFile.h"

namespace revz {

/// The sites of one render layer, pass or script, which were written for one convention.
using SiteGroup = std::vector<Site>;

SiteGroup sitesOfRenderLayer(const SourceFile &Layer, std::vector<Gap> &Gaps);
std::vector<SiteGroup> sitesOfEffect(const SourceFile &Effect);
SiteGroup sitesOfScript(const SourceFile &Script);

} // namespace revz
