#pragma once

#include "lib/values/Mirror.h"

#include <set>

namespace revz {

/// The reasons why a planned edit is a guess.
class Doubts {
public:
  Doubts(const Flow &Values, const std::vector<bool> &Live, const ValuePlan &Plan, const Links &Linked);

  /// Empty if the edit is established.
  std::string about(TermId Id, const Action &Planned) const;

private:
  using Variable = std::tuple<std::string_view, std::string_view, std::string_view>;

  static Variable variableAt(Node Name);
  void findVariablesThatVary(const std::vector<bool> &Live, const ValuePlan &Plan);
  bool restsOnClipRange(TermId Id, const Action &Planned) const;

  const Flow &Values;
  const Links &Linked;
  std::set<Variable> Varying; ///< They hold depth in one #if branch, and something else in another.
};

/// Whether GLSL rescales a projected z for a shadow map, although it is taken to run from 0 to 1 already.
bool squeezesOwnRange(const Flow &Values, TermId Id, const Action &Planned);

} // namespace revz
