#include "rules/state/Settings.h"

#include "lib/flow/Origins.h"
#include "lib/links/Access.h"
#include "lib/source/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <unordered_set>

namespace revz {

const std::map<Holder, std::vector<Node>> &Settings::all(std::string_view Role) {
  return ByRole.get(std::string(Role), [&] {
    std::map<Holder, std::vector<Node>> Found;
    std::vector<Node> Work;
    for (const ApiValue &Sink : Apis.withRole(Role))
      Work.push_back(Sink.Value);
    for (std::unordered_set<Node> Seen{Node()}; !Work.empty();) {
      const Node Value = Work.back();
      Work.pop_back();
      if (!Seen.insert(Value).second)
        continue;
      if (Value.op() >= Op::Number)
        Found[holderOf(Code, Value)].push_back(Value);
      llvm::append_range(Work, sourcesOf(Code, Value).value_or(std::vector<Node>()));
    }
    return Found;
  });
}

const std::vector<Node> &Settings::of(const Holder &Object, std::string_view Role) {
  static const std::vector<Node> None;
  const auto Found = all(Role).find(Object);
  return Found == all(Role).end() ? None : Found->second;
}

bool Settings::isTestOff(const Holder &Object) {
  const std::vector<Node> &Tests = of(Object, "test");
  return !Tests.empty() && llvm::all_of(Tests, [&](Node Test) { return Code.constantOf(Test) == 0; });
}

/// Yes if a value is known to hold the word or to be true, No if all are known not to.
static Answer anyIs(const Program &Code, const std::vector<Node> &Values,
                    std::initializer_list<std::string_view> Words) {
  Answer Result = Values.empty() ? Answer::Unknown : Answer::No;
  for (const Node Value : Values)
    for (const Origin &Source : originsOf(Code, Value)) {
      const std::optional<double> Flag = Code.declarationOf(Source.Value) ? std::nullopt : Code.constantOf(Source.Value);
      if (Flag ? *Flag != 0 : mentions(Source.Value.text(), Words))
        return Answer::Yes;
      if (!Flag && !Source.Value.is(Op::Name))
        Result = Answer::Unknown;
    }
  return Result;
}

Answer Settings::compares(const Holder &Sampler) { return anyIs(Code, of(Sampler, "filter"), {"compar"}); }

Answer Settings::readsBorder(const Holder &Sampler) { return anyIs(Code, of(Sampler, "address"), {"border"}); }

static bool holdsWord(Node Root, std::initializer_list<std::string_view> Words) {
  return static_cast<bool>(findIn(Root, [&](Node Part) { return hasWord(Part.text(), Words); }));
}

bool isMadeFromWord(const Program &Code, Node Expression, std::initializer_list<std::string_view> Words) {
  return holdsWord(Expression, Words) ||
         llvm::any_of(originsOf(Code, Expression), [&](const Origin &Source) { return holdsWord(Source.Value, Words); });
}

bool isDescribedAs(Node Place, std::initializer_list<std::string_view> Words) {
  if (holdsWord(statementOf(Place), Words))
    return true;
  for (Node Outer = Place.parent(); Outer; Outer = Outer.parent())
    if (Outer.is(Op::If) ? holdsWord(Outer[0], Words) : Outer.is(Op::Function) && hasWord(Outer.text(), Words))
      return true;
  return false;
}

} // namespace revz
