#include "lib/source/Words.h"
#include "rules/values/ValueRules.h"

#include <set>

namespace revz {

void findLogDepth(Analysis &Run) {
  const SolvedValues &Solved = Run.shared<SolvedValues>();
  const Flow &Values = Solved.Values;
  std::set<Span> Seen;
  const auto IsViewDistance = [&](TermId Id) {
    const Source &From = Values.sourceOf(Id);
    return Values[Id].Kind == TermKind::Lane &&
           (From.IsClip ? Values[Id].Lane >= 2 : From.Kind == SourceKind::Varying);
  };
  for (const Sink &Use : Values.Sinks) {
    TermId Logarithm = 0;
    if (Use.Kind == SinkKind::Position || Use.Kind == SinkKind::Depth)
      Values.dependsOn(Use.Values[Use.Kind == SinkKind::Position ? 2 : 0], [&](TermId Id) {
        if (Values[Id].Kind == TermKind::Function && isOneOf(Values[Id].Name, {"log", "log2"}) &&
            Values.dependsOn(Id, IsViewDistance))
          Logarithm = Id;
        return Logarithm != 0;
      });
    if (!Logarithm || !Seen.insert(Values[Logarithm].Origin.span()).second)
      continue;
    Site Note = Solved.site(Logarithm, "log-depth", Polarity::Neither,
                            "this is logarithmic depth; reversed floating-point depth separates surfaces as "
                            "well, and keeps early depth tests and clipping exact");
    Note.Level = Severity::Note;
    Note.AffectsPicture = false;
    Note.Advice = "Once the depth buffer is reversed and floating-point, remove the logarithm here and "
                  "wherever it is undone.";
    Run.Sites.push_back(std::move(Note));
  }
}

} // namespace revz
