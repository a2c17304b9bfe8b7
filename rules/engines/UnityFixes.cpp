// Unity is reversed on most platforms and forward on OpenGL, so a fix must hold under both.
#include "lib/source/Words.h"
#include "lib/values/Phrase.h"
#include "lib/values/Sampler.h"
#include "rules/engines/ShaderSites.h"

#include <cmath>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace revz {

/// The one place in a formula's own text that yields raw depth, unchanged.
static TermId rawOperandOf(const Flow &Values, TermId Formula) {
  if (!Values[Formula].isArithmetic()) {
    const TermId Lane = Values.strip(Formula);
    return (Values.sourceOf(Lane).DepthLanes >> Values[Lane].Lane) & 1 ? Formula : 0;
  }
  TermId Found = 0;
  for (const TermId Operand : Values.operands(Formula))
    Found = Found ? Found : rawOperandOf(Values, Operand);
  return Found;
}

/// The helper that a formula equals on forward platforms, given the camera's own planes.
static std::string_view helperFor(const Flow &Values, TermId Formula, TermId Depth) {
  bool IsEye = true, IsScaled = true;
  const bool UsesOtherInputs = Values.dependsOn(Formula, [&](TermId Id) {
    return Values[Id].Kind == TermKind::Lane && Id != Depth &&
           !isOneOf(Values.sourceOf(Id).Name, {"camera near", "camera far"});
  });
  for (const double Stored : {0.1, 0.6, 0.95}) {
    Sampler Point(Values, 1);
    Point.pin(Depth, Stored);
    const double Ratio = Point(Formula) * (SampleFar - Stored * (SampleFar - SampleNear)) / SampleNear;
    IsEye &= std::abs(Ratio / SampleFar - 1) < 1e-9;
    IsScaled &= std::abs(Ratio - 1) < 1e-9;
  }
  return UsesOtherInputs ? "" : IsEye ? "LinearEyeDepth" : IsScaled ? "Linear01Depth" : "";
}

/// What follows the depth in a call to a helper, or none if the shader has no helpers.
static std::optional<std::string> helperArgumentsIn(const Unit &Shader) {
  for (const Node Include : Shader.root().children(Op::Include))
    if (Include.text() == "UnityCG.cginc")
      return "";
    else if (Include.text().starts_with("Packages/com.unity.render-pipelines.") &&
             Include.text().ends_with("/Core.hlsl"))
      return ", _ZBufferParams";
  return std::nullopt;
}

static bool callHelper(const Flow &Values, ShaderSite &Each) {
  if (!Each.Cause || Each.Found.Rule != "linearization" || Values[Each.Cause->Term].Width != 1)
    return false;
  const TermId Formula = Each.Cause->Term, Raw = rawOperandOf(Values, Formula);
  const Node Place = Each.Cause->At, Depth = Values[Raw].Origin;
  const std::optional<std::string> More = helperArgumentsIn(Place.unit());
  const std::string_view Helper = Raw && More ? helperFor(Values, Formula, Values.strip(Raw)) : "";
  if (Helper.empty() || Place.has(Inexact) || Depth.has(Inexact))
    return false;
  Each.Found.Edits = {
      replaceExpression(Place, Phrase::list(std::string(Helper) + "(", {Phrase::of(Depth)}, *More + ")"))};
  return true;
}

static Span linesOf(const SourceFile &File, const Site &Found) {
  uint32_t Begin = UINT32_MAX, End = 0;
  for (const Edit &Each : Found.Edits) {
    Begin = std::min(Begin, Each.Where.Begin);
    End = std::max(End, Each.Where.End);
  }
  return {File.path(), File.lineStart(Begin) + static_cast<uint32_t>(File.indentation(Begin).size()),
          File.lineEnd(End)};
}

/// The lines as they are edited under reverse-Z, and as they were otherwise. None if a directive, a block
/// comment or ShaderLab's own keywords are in the way.
static std::optional<Edit> switchOver(const SourceFile &File, const Span &Lines) {
  const llvm::StringRef Text = File.text(), Old = Text.slice(Lines.Begin, Lines.End);
  if (Old.contains('#') || Old.contains('\\') || Text.take_front(Lines.Begin).rtrim().ends_with("\\") ||
      Old.count("/*") != Old.count("*/") || mentions(Old, {"program", "include", "endcg", "endhlsl"}))
    return std::nullopt;
  std::string Copy;
  for (llvm::StringRef Line : llvm::split(Old, '\n')) {
    Line.consume_front(File.indentation(Lines.Begin));
    Copy += "\n" + Line.rtrim('\r').str();
  }
  return Edit{Lines, {"#if UNITY_REVERSED_Z\n", Lines, "\n#else" + Copy + "\n#endif"}};
}

void fitUnityFixes(const SolvedValues &Solved, EngineFile &File) {
  std::vector<std::pair<Span, Site *>> Switched;
  for (ShaderSite &Each : File.Sites) {
    Site &Found = Each.Found;
    if (!mustBeMirrored(Found) || Found.Edits.empty() || callHelper(Solved.Values, Each))
      continue;
    if (llvm::all_of(Found.Edits, [&](const Edit &Part) { return Part.Where.Path == Found.Where.Path; }))
      Switched.emplace_back(linesOf(*File.Source, Found), &Found);
    else
      withdrawFix(Found, "Mirror it under `#if UNITY_REVERSED_Z`.");
  }
  llvm::sort(Switched);
  // Sites on the same lines share one switch.
  for (size_t First = 0, End = 0; First < Switched.size(); First = End) {
    Span Lines = Switched[First].first;
    for (; End < Switched.size() && Switched[End].first.Begin <= Lines.End; ++End)
      Lines.End = std::max(Lines.End, Switched[End].first.End);
    const std::optional<Edit> Switch = switchOver(*File.Source, Lines);
    for (Site *Found : llvm::make_second_range(llvm::ArrayRef(Switched).slice(First, End - First)))
      if (Switch)
        Found->Edits.push_back(*Switch);
      else
        withdrawFix(*Found, "Mirror it under `#if UNITY_REVERSED_Z`.");
  }
}

} // namespace revz
