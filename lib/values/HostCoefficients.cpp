#include "lib/values/HostCoefficients.h"

#include "lib/flow/Syntax.h"
#include "lib/values/Algebra.h"
#include "lib/values/Names.h"

namespace revz {

Node hostCoefficient(const Flow &Values, const Links &Linked, TermId Lane) {
  const Source &Uniform = Values.sourceOf(Lane);
  if (Values[Lane].Kind != TermKind::Lane || Uniform.Kind != SourceKind::Uniform ||
      !Values.unitOf(Lane).isShader())
    return {};
  const std::vector<Node> Filled = Linked.hostValuesOf(Uniform.Declaration);
  if (Filled.size() != 1 || Uniform.Width == 1)
    return Filled.size() == 1 ? Filled[0] : Node();
  const bool IsBuilt = Filled[0].is(Op::Call) || Filled[0].is(Op::List);
  const std::vector<Node> Parts = IsBuilt ? argumentsOf(Filled[0]) : std::vector<Node>();
  return Parts.size() == Uniform.Width ? Parts[Values[Lane].Lane] : Node();
}

std::optional<double> sampleOnHost(const Program &Code, Sources &Files, Node Coefficient) {
  if (!Coefficient)
    return std::nullopt;
  Algebra Reader(Code, Files, Coefficient);
  const Rational Formula = Reader.read(Coefficient, true);
  for (Atom Id = 0; Id < Reader.atomCount(); ++Id)
    if (!namesNearPlane(Reader.spellingOf(Id)) && !namesFarPlane(Reader.spellingOf(Id)))
      return std::nullopt;
  return Reader.sample(Formula);
}

bool isUsedOnlyWithin(const Flow &Values, const std::vector<bool> &Live, TermId Lane, const Span &Where) {
  const std::string_view Name = Values.sourceOf(Lane).Declaration.text();
  for (TermId Id = 1; Id < Values.size(); ++Id) {
    const TermId Stored = Live[Id] && Values[Id].Kind == TermKind::Read ? Values.operand(Id, 0) : 0;
    if (Values[Stored].Kind == TermKind::Lane && Values[Stored].Lane == Values[Lane].Lane &&
        Values.sourceOf(Stored).Declaration.text() == Name && !Where.contains(Values[Id].Origin.span()))
      return false;
  }
  return true;
}

} // namespace revz
