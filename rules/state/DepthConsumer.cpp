// depth-consumer
#include "lib/flow/Origins.h"
#include "lib/flow/Planes.h"
#include "lib/links/Access.h"
#include "lib/source/Words.h"
#include "lib/values/Phrase.h"
#include "rules/state/Mirroring.h"
#include "rules/state/Settings.h"
#include "rules/state/StateRules.h"
#include "rules/state/Statements.h"

#include <llvm/ADT/STLExtras.h>
#include <set>

namespace revz {

static Site siteAt(Span Where, const std::string &Flag) {
  return {.Rule = "depth-consumer",
          .Where = std::move(Where),
          .Direction = Polarity::Forward,
          .Message = "without `" + Flag + "` the library reads depth as forward",
          .Advice = "Add `" + Flag + "` to its flags."};
}

static void addFlag(Analysis &Run, Node Value, const std::string &Flag, Fix Confidence) {
  Site Found = siteAt(Value.span(), Flag);
  const bool IsEmpty = Value.number() == 0 || (Value.is(Op::Name) && hasWord(Value.text(), {"none"}));
  const Phrase Old =
      Value.is(Op::Select) ? Phrase::of(Value).atLeast(Precedence::Primary) : Phrase::of(Value);
  if (!Value.has(Inexact)) {
    Found.Edits = {{Value.span(), IsEmpty ? std::vector<Piece>{Flag}
                                          : Phrase(Old).append(Phrase::text(" | " + Flag)).Pieces}};
    Found.Confidence = Confidence;
  }
  Run.Sites.push_back(std::move(Found));
}

/// Every plain assignment gets the flag. If there is none, the first unconditional `|=` does.
static void addFlagToOne(Analysis &Run, const std::vector<Node> &Values, const std::string &Flag) {
  const auto Adds = [](Node Value) { return Value.parent().is(Op::Assign, "|="); };
  for (const Node Value : Values)
    if (!Adds(Value))
      addFlag(Run, Value, Flag, Fix::Exact);
  if (!llvm::all_of(Values, Adds))
    return;
  const auto Always =
      llvm::find_if(Values, [](Node Value) { return statementOf(Value).parent().parent().is(Op::Function); });
  addFlag(Run, Always == Values.end() ? Values[0] : *Always, Flag,
          Always == Values.end() ? Fix::Review : Fix::Exact);
}

static void findMissingFlags(Analysis &Run, const ApiTable &Table, const Signature &Struct,
                             const std::string &Flag) {
  auto &Apis = Run.shared<ProjectApis>();
  const auto IsGiven = [&](Node Place) {
    return llvm::any_of(Run.Code.named(Flag), [&](Node Use) {
      return Use.is(Op::Name) && Run.Linked.inOneProgram(Use.unit(), Place.unit());
    });
  };
  std::map<Holder, std::vector<Node>> Flags;
  for (const ApiValue &Sink : Apis.withRole("flags"))
    if (Sink.Shape == &Struct && !IsGiven(Sink.Value) && !Sink.Value.parent().is(Op::Assign, "&="))
      Flags[holderOf(Run.Code, Sink.Value)].push_back(Sink.Value);
  for (const auto &[Object, Values] : Flags)
    addFlagToOne(Run, Values, Flag);
  const auto Field = std::ranges::find(Struct.Slots, "flags", &Slot::Role);
  for (const std::string &Name : Struct.Names)
    for (const Node Var : Run.Code.typed(baseName(Name))) {
      if (!Var.is(Op::Var) || !isLocal(Var) || Var.has(Reference) || Var.has(Pointer) ||
          Field == Struct.Slots.end() || Apis.structOf(Table, Var) != &Struct || IsGiven(Var) ||
          Flags.contains(objectBuiltBy(Run.Code, Var)))
        continue;
      Site Found = siteAt(Var.token(), Flag);
      if (const auto Change =
              addStatement(Run.Files, Var, memberPrefix(Run.Files, Var) + Field->Field + " = " + Flag + ";");
          Change && !Var.has(Const)) {
        Found.Edits = {*Change};
        Found.Confidence = Var.initializer().is(Op::List) ? Fix::Exact : Fix::Review;
      }
      Run.Sites.push_back(std::move(Found));
    }
}

static void findInvertedSwitches(Analysis &Run) {
  const MirrorPlan Plan(Run, Quantity::Mode, sinksOf(Run, {"inverted"}));
  for (const Cut &Place : Plan.cuts())
    if (std::optional<Site> Found = siteFor(Run, Plan, Quantity::Mode, Place, "depth-consumer")) {
      Found->Message = describe(*Place.Sink) + " must say whether depth is reversed";
      Run.Sites.push_back(std::move(*Found));
    }
}

/// OpenXR's layers and FSR's dispatches name the distances at depths 0 and 1 near and far.
static void findLayerPlanes(Analysis &Run) {
  for (const ApiValue &Near : sinksOf(Run, {"layer_near"}))
    for (const ApiValue &Far : sinksOf(Run, {"layer_far"})) {
      if (holderOf(Run.Code, Near.Value) != holderOf(Run.Code, Far.Value) ||
          statementOf(Near.Value).parent() != statementOf(Far.Value).parent())
        continue;
      Site Found{.Rule = "depth-consumer",
                 .Where = Near.Value.span(),
                 .Direction = orderOfPlanes(Run.Code, Near.Value, Far.Value).Direction,
                 .Message =
                     "this field takes the distance at depth 0, which is the far plane under reverse-Z",
                 .Advice = "Exchange the near and the far value."};
      if (!Near.Value.has(Inexact) && !Far.Value.has(Inexact)) {
        Found.Edits = {{Near.Value.span(), {Far.Value.span()}}, {Far.Value.span(), {Near.Value.span()}}};
        Found.Confidence = Fix::Exact;
      }
      Run.Sites.push_back(std::move(Found));
    }
}

void findDepthConsumers(Analysis &Run) {
  for (const ApiTable &Table : Run.shared<ProjectApis>().tables())
    for (const TableEntry &Entry : Table.section("consumer"))
      if (const Signature *Struct = Table.structNamed(Entry.text("struct")))
        findMissingFlags(Run, Table, *Struct, Entry.text("flag"));
  findInvertedSwitches(Run);
  findLayerPlanes(Run);
}

} // namespace revz
