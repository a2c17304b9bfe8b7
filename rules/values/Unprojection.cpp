#include "lib/source/Words.h"
#include "rules/values/ValueRules.h"

namespace revz {

/// A fixed z that is stored under the name of a plane says which end that plane is at.
static Polarity polarityOfPlane(const Flow &Values, const Change &Found) {
  const std::optional<double> Z = Values.constant(Found.Term);
  const Node Statement = statementOf(Found.At);
  const std::string_view Name = (Statement.is(Op::Assign) ? Statement[0] : Statement).text();
  const bool Near = hasWord(Name, {"near"}), Far = hasWord(Name, {"far"});
  if (Z && *Z < 0 && Values.Sources[Found.Planned.Why.From].Trust == Fix::Exact)
    return Polarity::Forward;
  return Z && Near != Far && (*Z == 0 || *Z == 1) ? forwardIf(Near == (*Z == 0)) : Polarity::Unknown;
}

void findUnprojections(Analysis &Run) {
  const SolvedValues &Solved = Run.shared<SolvedValues>();
  for (const Change *Found : Solved.changesFor(Use::Unprojection))
    Run.Sites.push_back(
        Solved.site(*Found, "unprojection", polarityOfPlane(Solved.Values, *Found),
                    "this z is unprojected; under reverse-Z the near plane is at 1 and the far plane at 0"));
}

} // namespace revz
