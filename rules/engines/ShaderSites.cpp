#include "rules/engines/ShaderSites.h"

#include "lib/source/Words.h"
#include "rules/engines/EngineRules.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

void withdrawFix(Site &Found, std::string Advice) {
  Found.Confidence = Fix::None;
  Found.Edits.clear();
  Found.Advice = std::move(Advice);
}

bool isUnprojected(const Flow &Values, TermId Depth) {
  const auto IsDepth = [&](TermId Id) { return Id == Depth; };
  for (TermId Id = Depth; Id < Values.size() && Values[Id].EntryId == Values[Depth].EntryId; ++Id)
    if (const Source &Matrix = Values.sourceOf(Id);
        Matrix.TakesDepth && Matrix.First == Id &&
        Values.dependsOn(Matrix.Operands[Matrix.depthOperand()], IsDepth))
      return true;
  return false;
}

/// Moves the sites in engines' shaders out of the analysis.
static std::map<std::string, EngineFile> takeEngineSites(Analysis &Run) {
  std::map<std::string, EngineFile> Files;
  for (const Unit *Shader : Run.Units)
    if (Shader->info().Engine != Dialect::Plain) {
      Files.try_emplace(std::string(Shader->path())).first->second.Shader = Shader;
      for (const Node Include : Shader->root().children(Op::Include))
        Files.try_emplace(std::string(Include.detail()), EngineFile{Shader});
    }
  if (Files.empty())
    return Files;
  std::map<Span, const Change *> Causes;
  for (const Change &Each : Run.shared<SolvedValues>().Changes)
    Causes.emplace(Each.At.has(Inexact) ? Each.At.token() : Each.At.span(), &Each);
  std::erase_if(Run.Sites, [&](const Site &Found) {
    const auto File = Files.find(Found.Where.Path);
    if (File != Files.end())
      File->second.Sites.push_back({Found, Causes[Found.Where]});
    return File != Files.end();
  });
  std::erase_if(Files, [](const auto &File) { return File.second.Sites.empty(); });
  return Files;
}

static bool followsConvention(const EngineFile &File) {
  return mentions(File.Source->text(), {"reversed_z", "near_clip_value", "far_clip_value", "_zbufferparams",
                                        "clip_space_far", "inverted_z", "fardepthvalue", "[reversedepth"});
}

/// An engine's clip range does not change, so a remap goes only with a linearization that is rewritten.
static void keepRemaps(const Flow &Values, EngineFile &File) {
  std::vector<TermId> Rewritten;
  for (const ShaderSite &Each : File.Sites)
    if (Each.Cause && Each.Found.Rule == "linearization" && Each.Found.Direction == Polarity::Forward)
      Rewritten.push_back(Each.Cause->Term);
  bool IsContested = false;
  std::erase_if(File.Sites, [&](const ShaderSite &Each) {
    if (Each.Found.Rule != "clip-range")
      return false;
    const auto Reads = [&](TermId Distance) {
      return Values.dependsOn(Distance, [&](TermId Id) { return Id == Each.Cause->Term; });
    };
    const bool Goes = Each.Cause && llvm::any_of(Rewritten, Reads);
    IsContested |= Goes && isUnprojected(Values, Each.Cause->Term);
    return !Goes;
  });
  for (ShaderSite &Each : File.Sites)
    if (IsContested && isOneOf(Each.Found.Rule, {"clip-range", "linearization"}))
      withdrawFix(Each.Found, "Keep the remapped z for the unprojection, and linearize the raw depth d with "
                              "near * far / (near + d * (far - near)).");
}

/// Code that does not show its convention is mirrored if the project is known to be forward. Otherwise
/// `migrate` asks, unless the file shows that its author has dealt with reverse-Z.
static void listUndecided(const Analysis &Run, bool ProjectIsForward, EngineFile &File) {
  const auto IsReversed = [](const ShaderSite &Each) { return Each.Found.Direction == Polarity::Reversed; };
  const auto IsReversedFormula = [&](const ShaderSite &Each) {
    return IsReversed(Each) && Each.Found.Rule == "linearization";
  };
  const bool IsMixed = llvm::any_of(File.Sites, IsReversed);
  if (Run.Settings.Scene == Convention::Reversed || followsConvention(File) ||
      llvm::any_of(File.Sites, IsReversedFormula) ||
      (!ProjectIsForward && (IsMixed || Run.Mode == Command::Check)))
    return;
  for (auto &[Found, Cause] : File.Sites) {
    const bool IsGuess = Found.Level != Severity::Error && !ProjectIsForward;
    if (IsGuess || (Found.Direction != Polarity::Unknown && Found.Direction != Polarity::Reversed))
      continue;
    Found.IsForwardAsset = true;
    // Only `migrate` records that it has been mirrored.
    if (ProjectIsForward && !IsMixed && Run.Mode == Command::Migrate)
      continue;
    Found.Level = Severity::Warning;
    Found.Confidence = std::min(Found.Confidence, Fix::Review);
    Found.Advice = "Mirror it, unless it was written for reverse-Z already.";
  }
}

void adaptShaderSites(Analysis &Run, bool EvergineIsForward) {
  std::optional<GodotProject> Godot;
  for (auto &[Path, File] : takeEngineSites(Run)) {
    const SolvedValues &Solved = Run.shared<SolvedValues>();
    const Dialect Engine = File.Shader->info().Engine;
    File.Source = Run.Files.read(Path);
    keepRemaps(Solved.Values, File);
    if (Engine == Dialect::Godot) {
      if (!Godot)
        Godot.emplace(Run.Files);
      classifyGodotPositions(Solved, File);
    }
    listUndecided(Run,
                  Engine == Dialect::Godot ? Godot->IsOlderThanReverseZ
                                           : Engine == Dialect::Evergine && EvergineIsForward,
                  File);
    if (Engine == Dialect::Godot)
      fitGodotFixes(Solved, *Godot, File);
    else if (Engine == Dialect::Unity)
      fitUnityFixes(Solved, File);
    else if (Engine == Dialect::Evergine)
      fitEvergineFixes(Solved, Run.Settings.Portable, File);
    for (auto &[Found, Cause] : File.Sites) {
      // Turning depth forward is how a shader comes to serve both conventions.
      if (Found.Rule == "precision-loss" && followsConvention(File))
        Found.Level = Severity::Note;
      Run.Sites.push_back(std::move(Found));
    }
  }
}

} // namespace revz
