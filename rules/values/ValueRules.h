// The rules on arithmetic. They serve C++, GLSL and HLSL alike: lib/values finds what must change, and each
// rule says what a change means and which convention the code is written for.
#pragma once

#include "lib/values/Solution.h"
#include "rules/Rules.h"

namespace revz {

/// The solution, shared between the rules.
struct SolvedValues : Solution {
  explicit SolvedValues(Analysis &Run);

  std::vector<const Change *> changesFor(Use Kind) const;
  Site site(const Change &Found, std::string Rule, Polarity Direction, std::string Message) const;
  /// A site with no edit.
  Site site(TermId Id, std::string Rule, Polarity Direction, std::string Message) const;

private:
  std::vector<Reason> chainTo(TermId Id, SourceId From) const;
};

inline Polarity forwardIf(bool Holds) { return Holds ? Polarity::Forward : Polarity::Reversed; }

/// The names of the function around a term and of the variable that it is stored in, for their words.
std::string namesAround(Node Place);

/// None if the change is not to a conversion of depth into distance.
std::optional<Polarity> linearizationPolarity(Analysis &Run, const Change &Found);

void findRawDepthCompares(Analysis &Run);
void findLinearizations(Analysis &Run);
void findRawDepthUses(Analysis &Run);
void findDepthWrites(Analysis &Run);
void findClipPositions(Analysis &Run);
void findDepthRemaps(Analysis &Run);
void findDepthReductions(Analysis &Run);
void findComputedBiases(Analysis &Run);
void findUnprojections(Analysis &Run);
void findPrecisionLoss(Analysis &Run);
void findLogDepth(Analysis &Run);
void findFrustumPlanes(Analysis &Run);

} // namespace revz
