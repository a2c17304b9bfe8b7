// The rules on values take a shader as forward and mirror it. These adapt their sites to an engine that
// has its own convention.
#pragma once

#include "rules/values/ValueRules.h"

namespace revz {

struct ShaderSite {
  Site Found;
  const Change *Cause = nullptr; ///< Null if the site does not come from the solution.
};

/// The sites in one file of an engine's shader code.
struct EngineFile {
  const Unit *Shader = nullptr; ///< One of the units that hold it.
  const SourceFile *Source = nullptr;
  std::vector<ShaderSite> Sites;
};

/// Whether the commands report the site as something to mirror.
inline bool mustBeMirrored(const Site &Found) {
  return Found.Direction == Polarity::Forward || Found.IsForwardAsset;
}

void withdrawFix(Site &Found, std::string Advice);

/// Whether the term reaches an unprojection, which needs depth as it is stored.
bool isUnprojected(const Flow &Values, TermId Depth);

struct GodotProject {
  bool IsOlderThanReverseZ = false;
  bool UsesCompatibility = false; ///< Its clip z runs from w to -w.

  explicit GodotProject(Sources &Files);
};

void classifyGodotPositions(const SolvedValues &Solved, EngineFile &File);
void fitGodotFixes(const SolvedValues &Solved, const GodotProject &Project, EngineFile &File);

/// Makes each fix hold under both conventions.
void fitUnityFixes(const SolvedValues &Solved, EngineFile &File);

/// Sends depth through `forwardDepth`: all of it if Portable, else what has no closed form.
void fitEvergineFixes(const SolvedValues &Solved, bool Portable, EngineFile &File);

} // namespace revz
