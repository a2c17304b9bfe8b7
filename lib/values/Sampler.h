#pragma once

#include "lib/values/Flow.h"

#include <llvm/ADT/DenseMap.h>

namespace revz {

inline constexpr double SampleNear = 0.125;
inline constexpr double SampleFar = 96;

/// A repeatable number between 0.2 and 0.9 for a name, or a plausible distance if it names a plane.
double sampleFor(std::string_view Name, uint64_t Seed);

/// Computes terms at one sample point. Inputs get their values from their names, so two versions of a
/// program can be given the same point.
class Sampler {
public:
  /// Gives the evidence for a source of another version of the program, or null.
  using RoleOf = std::function<const Source *(SourceId)>;

  Sampler(const Flow &Values, uint64_t Seed) : Values(Values), Seed(Seed) {}
  /// With Mirrored, depth inputs and projections are those of the migrated program.
  Sampler(const Flow &Values, uint64_t Seed, RoleOf Roles, bool Mirrored)
      : Values(Values), Seed(Seed), Roles(std::move(Roles)), Mirrored(Mirrored) {}

  /// Call before the first value is computed.
  void pin(TermId Id, double Number) { Known[Id] = Number; }
  double operator()(TermId Id);

private:
  double compute(TermId Id) const;
  double function(TermId Id) const;
  double lane(TermId Id) const;
  double transformed(const Source &From, const Source &Role, unsigned Lane) const;

  const Flow &Values;
  uint64_t Seed;
  RoleOf Roles;
  bool Mirrored = false;
  llvm::DenseMap<TermId, double> Known;
};

} // namespace revz
