#pragma once

#include "lib/source/Span.h"

#include <set>
#include <string>

namespace revz {

/// What has been ruled out so that all who share a piece of code need the same edit in it.
struct Compromise {
  std::set<Span> Isolated; ///< The names of functions that serve depth and other values, and so stay forward.
  /// The values that must be stored as they are, each with a number for its lane and kind.
  std::set<std::pair<Span, uint32_t>> Unpromotable;
};

/// What some shader shows, and holds for all others, whether or not they share code or resources with it.
struct CommonFacts {
  std::set<std::string> CalledUnseen;   ///< Functions that are called where their code is not in view.
  std::set<std::string> TestingFolders; ///< Where a shader tests a projected z against a texture.
  std::set<std::string> DepthReaders;   ///< Shaders that fetch depth. A solution lists only those outside it.
  bool HasUnboundShadowMap = false;     ///< It may be a colour target.
  Compromise Agreed;
};

} // namespace revz
