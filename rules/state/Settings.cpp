#include "rules/state/Settings.h"

#include "lib/flow/Origins.h"
#include "lib/links/Access.h"
#include "lib/source/Words.h"
#include "rules/state/Translation.h"

#include <llvm/ADT/STLExtras.h>
#include <set>
#include <unordered_set>

namespace revz {

/// Visits the expressions whose value Work takes, and says of each whether the value is made there.
static void walkBack(const Program &Code, std::vector<Node> Work,
                     llvm::function_ref<void(Node, bool)> Visit) {
  for (std::unordered_set<Node> Seen{Node()}; !Work.empty();) {
    const Node Value = Work.back();
    Work.pop_back();
    if (!Seen.insert(Value).second)
      continue;
    const Node Selector = samplerModeBehind(Value);
    const std::optional<std::vector<Node>> Sources =
        Selector ? std::vector{Selector} : sourcesOf(Code, Value);
    if (Value.op() >= Op::Number)
      Visit(Value, !Sources);
    if (Sources)
      llvm::append_range(Work, *Sources);
  }
}

const std::map<Holder, std::vector<Node>> &Settings::all(std::string_view Role) {
  return ByRole.get(std::string(Role), [&] {
    std::map<Holder, std::vector<Node>> Found;
    std::vector<Node> Sinks;
    for (const ApiValue &Sink : Apis.withRole(Role))
      if (Sink.Obstacle.empty())
        Sinks.push_back(Sink.Value);
    walkBack(Code, std::move(Sinks),
             [&](Node Value, bool) { Found[holderOf(Code, Value)].push_back(Value); });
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

/// Whether a value is always true or a name with the word in it, or never is.
static Answer isAlways(const Program &Code, Node Value, std::string_view Word) {
  std::set<Answer> Seen;
  walkBack(Code, {Value}, [&](Node Source, bool IsOrigin) {
    if (!IsOrigin)
      return;
    const std::optional<double> Flag = Code.declarationOf(Source) ? std::nullopt : Code.constantOf(Source);
    const bool Holds = Flag ? *Flag != 0 : mentions(Source.text(), {Word});
    Seen.insert(Holds ? Answer::Yes : Flag || Source.is(Op::Name) ? Answer::No : Answer::Unknown);
  });
  return Seen.size() == 1 ? *Seen.begin() : Answer::Unknown;
}

static Answer anyIs(const Program &Code, const std::vector<Node> &Values, std::string_view Word) {
  std::set<Answer> Seen;
  for (const Node Value : Values)
    Seen.insert(isAlways(Code, Value, Word));
  return Seen.contains(Answer::Yes)     ? Answer::Yes
         : Seen == std::set{Answer::No} ? Answer::No
                                        : Answer::Unknown;
}

Answer Settings::compares(const Holder &Sampler) { return anyIs(Code, of(Sampler, "filter"), "compar"); }

Answer Settings::readsBorder(const Holder &Sampler) { return anyIs(Code, of(Sampler, "address"), "border"); }

static bool holdsWord(Node Root, std::initializer_list<std::string_view> Words) {
  return static_cast<bool>(findIn(Root, [&](Node Part) { return hasWord(Part.text(), Words); }));
}

bool isMadeFromWord(const Program &Code, Node Expression, std::initializer_list<std::string_view> Words) {
  return holdsWord(Expression, Words) || llvm::any_of(originsOf(Code, Expression), [&](const Origin &Source) {
           return holdsWord(Source.Value, Words);
         });
}

bool isDescribedAs(Node Place, std::initializer_list<std::string_view> Words) {
  if (holdsWord(statementOf(Place), Words))
    return true;
  for (Node Outer = Place.parent(); Outer; Outer = Outer.parent())
    if (Outer.is(Op::If) ? holdsWord(Outer[0], Words)
                         : Outer.is(Op::Function) && hasWord(Outer.text(), Words))
      return true;
  return false;
}

} // namespace revz
