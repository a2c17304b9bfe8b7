#pragma once

#include <set>
#include <string>

namespace revz {

/// What some shader shows, and holds for all others, whether or not they share code or resources with it.
struct CommonFacts {
  std::set<std::string> CalledUnseen;   ///< Functions that are called where their code is not in view.
  std::set<std::string> TestingFolders; ///< Where a shader tests a projected z against a texture.
  bool HasUnboundShadowMap = false;     ///< It may be a colour target.

  bool operator==(const CommonFacts &) const = default;
};

} // namespace revz
