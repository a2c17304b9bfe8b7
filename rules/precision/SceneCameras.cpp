#include "rules/precision/SceneCameras.h"

#include "lib/source/Words.h"
#include "rules/formats/Formats.h"
#include "rules/precision/Perspectives.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

namespace {

/// A format that some program gives its scene.
struct Choice {
  Node Name;
  DepthFormat Format;
};

} // namespace

/// The likeliest come first: what `depth-format` objects to, then the float formats.
static std::vector<Choice> choicesOf(Analysis &Run) {
  const FormatUses Uses = findFormatUses(Run);
  std::map<Span, Severity> Objections;
  for (const Site &Found : Run.Sites)
    if (Found.Rule == "depth-format")
      Objections.emplace(Found.Where, Found.Level);
  std::vector<Choice> Choices, Doubtful;
  for (const FormatUse &Use : Uses.Fixed)
    if (const auto Found = Objections.find(Use.Name.span()); Found != Objections.end()) {
      const DepthFormat Format = hasWord(Use.Name.text(), {"16"}) ? D16 : D24;
      // Such a note means that the program has a wider buffer too.
      const bool IsMinor = Format == D16 && Found->second == Severity::Note;
      (IsMinor || Run.Linked.spaceOf(Use.Name) == Space::Shadow ? Doubtful : Choices)
          .push_back({Use.Name, Format});
    }
  for (const Node Name : Uses.Float)
    if (Run.Linked.spaceOf(Name) != Space::Shadow &&
        (!isOnlyInspected(Uses, Name) || !preferencesAround(Uses, Name).empty()))
      Choices.push_back({Name, D32F});
  llvm::append_range(Choices, Doubtful);
  return Choices;
}

static Camera withBuffer(const ConstantPlanes &Found, std::span<const Choice> Choices, const Links &Linked) {
  const Unit &Host = Found.Near.unit();
  Camera Result{Found.Near.span(), Found.Range};
  if (Found.Direction == Polarity::Reversed)
    Result.Now.Curve = Mapping::Reversed;
  const auto Chosen = std::ranges::find_if(
      Choices, [&](const Choice &Each) { return Linked.inOneProgram(Each.Name.unit(), Host); });
  if (Chosen != Choices.end()) {
    Result.Now.Format = Chosen->Format;
    Result.Buffer = BufferKind::Named;
    Result.FormatAt = Chosen->Name.span();
  } else if (Linked.apiOf(Host) == ApiFamily::OpenGl) {
    Result.Buffer = BufferKind::Window;
  }
  if (Result.Now == Scheme{Mapping::Reversed, D32F} && Linked.clipRangeOf(Host) == ClipRange::MinusOneToOne)
    Result.Now.Curve = Mapping::ReversedGl;
  return Result;
}

void findSceneCameras(Analysis &Run) {
  const std::vector<ConstantPlanes> Found = findConstantPlanes(Run);
  if (Found.empty())
    return;
  const std::vector<Choice> Choices = choicesOf(Run);
  for (const ConstantPlanes &Each : Found)
    Run.Cameras.push_back(withBuffer(Each, Choices, Run.Linked));
}

} // namespace revz
