#pragma once

#include "lib/rewrite/Edit.h"

namespace revz {

enum class Severity : uint8_t { Note, Warning, Error };

/// Ordered by trust, so that the minimum describes a combination.
enum class Fix : uint8_t { None, Review, Exact };

/// Which convention a site is written for.
enum class Polarity : uint8_t {
  Forward,  ///< `check` reports it and `migrate` mirrors it.
  Reversed, ///< `migrate` mirrors it too, and adds an allow comment, as it will then look forward.
  Unknown,  ///< `migrate` mirrors it. `check` cannot tell, and says nothing.
  Neither,  ///< A fault or advice under both conventions, which both commands report.
};

enum class Space : uint8_t { Scene, Shadow, Both };

/// A step in the chain from a source of depth to a site.
struct Reason {
  Span Where;
  std::string Text;
};

/// A place whose meaning depends on the depth convention.
struct Site {
  std::string Rule;
  Span Where; ///< The smallest expression to edit.
  Polarity Direction = Polarity::Unknown;
  Space DepthSpace = Space::Scene;
  Severity Level = Severity::Error; ///< How bad it is to leave it under reverse-Z.
  bool AffectsPicture = true;       ///< False if leaving it costs only precision or tidiness.
  std::string Message;              ///< What it is and why that is wrong under reverse-Z.
  std::string Advice;               ///< What a person should do. Needed unless the fix is exact.
  Fix Confidence = Fix::None;
  std::vector<Edit> Edits; ///< Applied all or none. Sites may share an edit, which is made once.
  std::vector<Reason> Because;
  /// In an engine's project: what surrounds it is forward, so it must change even if it does not look so.
  bool IsForwardAsset = false;
};

} // namespace revz
