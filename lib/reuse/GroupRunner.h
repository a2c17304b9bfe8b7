#pragma once

#include "lib/project/Dependencies.h"
#include "lib/reuse/Difference.h"
#include "lib/reuse/ShaderTies.h"
#include "lib/reuse/Transcript.h"
#include "rules/Rules.h"

namespace revz {

/// What a group of rules has found, and what that rests on.
struct GroupResult {
  std::vector<Site> Sites;
  std::vector<Gap> Gaps;
  std::vector<Camera> Cameras;

  Footprint Read;
  Dependencies Texts;
  // Only where shaders are solved.
  ShaderTies Ties;
  Transcript Asked;
};

/// Runs a group on the calling thread, beside others that share Whole.
class GroupRunner {
public:
  /// Without Records, the results cannot be brought up to date later.
  GroupRunner(const Analysis &Whole, const RuleGroup &Group, bool Records)
      : Whole(Whole), Group(Group), Records(Records) {}

  GroupResult run() { return runOn(Group.Units, {}, {}); }
  /// Does as little of the work again as the Changes allow.
  GroupResult update(GroupResult Earlier, const Difference &Changes);

  bool hasRun() const { return HasRun; }
  uint32_t shadersSolved() const { return ShadersSolved; }

private:
  GroupResult runOn(const UnitList &Units, const ShaderTies &Outside, const KnownBindings &Bound);
  bool getsSameAnswers(Transcript &Earlier, const Difference &Changes);
  bool solveEditedShaders(GroupResult &Earlier, const Difference &Changes);

  const Analysis &Whole;
  const RuleGroup &Group;
  bool Records;
  bool HasRun = false;
  uint32_t ShadersSolved = 0;
  /// What the rules have memoized.
  std::vector<std::shared_ptr<void>> Memory;
};

} // namespace revz
