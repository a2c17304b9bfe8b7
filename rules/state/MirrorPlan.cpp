#include "rules/state/MirrorPlan.h"

#include "lib/flow/Origins.h"
#include "lib/links/Access.h"
#include "lib/source/Words.h"
#include "rules/state/Comparison.h"
#include "rules/state/Mirroring.h"
#include "rules/state/Translation.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

std::vector<ApiValue> sinksOf(Analysis &Run, std::initializer_list<std::string_view> Roles) {
  std::vector<ApiValue> Sinks;
  for (const std::string_view Role : Roles)
    llvm::copy_if(Run.shared<ProjectApis>().withRole(Role), std::back_inserter(Sinks),
                  [](const ApiValue &Sink) { return static_cast<bool>(Sink.Value); });
  return Sinks;
}

static bool isDeclaration(Node Value) { return Value.op() < Op::Number || Value.is(Op::Lambda); }

MirrorPlan::MirrorPlan(Analysis &Run, Quantity Kind, std::vector<ApiValue> AllSinks)
    : Run(Run), Code(Run.Code), Kind(Kind), Sinks(std::move(AllSinks)) {
  for (const ApiValue &Sink : Sinks)
    if (!Sink.Obstacle.empty())
      Obstructed.insert(Sink.Value);
  if (Kind == Quantity::Comparison)
    findNotDepth();
  // Once a declaration is blocked, what only it reached is no longer mirrored, which may block more.
  for (bool Changed = true; Changed;) {
    traverse();
    Changed = false;
    for (const Node Value : Order)
      if (isDeclaration(Value) ? isShared(Value) : Value.parent().is(Op::List) && NotDepth.contains(Value))
        Changed = Blocked.insert(Value).second || Changed;
  }
  collectCuts();
}

/// State that is read back from the API is already mirrored.
bool MirrorPlan::isReadBack(Node Value) const {
  const auto IsQuery = [&](Node Call) {
    return Code.calleesOf(Call).empty() &&
           (Call.text().starts_with("glGet") || Call.text() == "GetRenderState");
  };
  if (Value.is(Op::Call) && Value.text().starts_with("get") && Code.calleesOf(Value).empty())
    return llvm::any_of(Sinks, [&](const ApiValue &Sink) {
      return Sink.Place.text().starts_with("set") && Sink.Place.text().substr(3) == Value.text().substr(3);
    });
  if (Value.is(Op::Var))
    return llvm::any_of(Code.usesOf(Value), [&](Node Use) { return IsQuery(callTaking(Use)); });
  const std::string_view Role = Run.shared<ProjectApis>().roleHeldBy(Value);
  return !Role.empty() && llvm::any_of(Sinks, [&](const ApiValue &Sink) { return Sink.Part->Role == Role; });
}

/// If only data or packed bits reach a translation, its entries are all that can be mirrored.
static bool takesNames(const Program &Code, Node Input) {
  const std::vector<Origin> Origins = originsOf(Code, Input);
  return Origins.empty() || llvm::any_of(Origins, [](const Origin &Source) {
           return Source.Value.is(Op::Index) || comparisonIn(Source.Value.text()).Order != Ordering::None;
         });
}

/// The other side of the `==` or `!=` in which Use stands, or null.
static Node comparedWith(Node Use) {
  while (Use.parent().is(Op::Cast))
    Use = Use.parent();
  const Node Parent = Use.parent();
  return Parent.is(Op::Binary, "==") || Parent.is(Op::Binary, "!=")
             ? withoutCasts(Parent[Parent[0] == Use ? 1 : 0])
             : Node();
}

std::optional<MirrorPlan::Edges> MirrorPlan::comparisonEdges(Node Value) const {
  if (const std::optional<Translation> Found = translationAt(Code, Value);
      Found && takesNames(Code, Found->Input)) {
    if (Found->IsDefault)
      return Edges();
    if (Found->IsSwitched)
      return Edges{{Found->Input, false}, {Found->Input, true}};
    return Edges{{Found->Input, Found->Flips}};
  }
  if (Value.is(Op::Enumerator))
    return Edges{{Value.initializer()}};
  // An enumerator with no opposite can only be mirrored where it gets its value.
  if (const Node Enumerator = Code.declarationOf(Value);
      Enumerator.is(Op::Enumerator) && !oppositeOf(Enumerator) &&
      comparisonIn(withoutCasts(Enumerator.initializer()).text()).isDirected())
    return Edges{{Enumerator}};
  // `GL_NEVER + func`, for an enumeration in the API's order.
  if (Value.is(Op::Binary, "+"))
    for (const size_t Side : {0, 1})
      if (Value[Side].is(Op::Number) || comparisonIn(Value[Side].text()).Order == Ordering::Neutral)
        return Edges{{Value[1 - Side]}};
  return std::nullopt;
}

const std::optional<MirrorPlan::Edges> &MirrorPlan::edgesFrom(Node Value) {
  return KnownEdges.get(Value, [&]() -> std::optional<Edges> {
    if (isReadBack(Value))
      return Edges();
    if (Obstructed.contains(Value))
      return std::nullopt;
    if (Kind == Quantity::Comparison)
      if (std::optional<Edges> Found = comparisonEdges(Value))
        return Found;
    if (const Node Selector = samplerModeBehind(Value);
        Selector && (Kind == Quantity::Border || Kind == Quantity::Mode))
      return Edges{{Selector}};
    const auto IsSink = [&](const ApiValue &Sink) { return Sink.Value == Value[1]; };
    const bool IsNumber = Kind == Quantity::Depth || Kind == Quantity::Bias;
    if ((IsNumber && Value.is(Op::Index)) ||
        (IsNumber && Value.is(Op::Assign) && llvm::none_of(Sinks, IsSink)))
      return std::nullopt;
    const std::optional<std::vector<Node>> Sources = sourcesOf(Code, Value);
    if (!Sources)
      return std::nullopt;
    Edges Found;
    for (const Node Source : *Sources)
      if (Source)
        Found.push_back({Source});
    // A cache of the state in force must be mirrored along with what it is compared to.
    if (Kind == Quantity::Comparison && Value.is(Op::Param))
      for (const Node Use : Code.usesOf(Value))
        if (const Node Cache = Code.declarationOf(comparedWith(Use)); Cache.is(Op::Var) && !Cache.has(Const))
          Found.push_back({comparedWith(Use)});
    return Found;
  });
}

void MirrorPlan::findNotDepth() {
  std::vector<Node> Work;
  for (const ApiValue &Sink : sinksOf(Run, {"not_depth"}))
    Work.push_back(Sink.Value);
  for (std::unordered_set<Node> Seen; !Work.empty();) {
    const Node Value = Work.back();
    Work.pop_back();
    if (!Seen.insert(Value).second)
      continue;
    NotDepth.insert(Value);
    for (const Edge &Next : edgesFrom(Value).value_or(Edges()))
      Work.push_back(Next.To);
    // The edges pass over a translation, whose entries stencil uses all the same.
    if (Value.is(Op::Call) || Value.is(Op::Index))
      for (const Node Entry : sourcesOf(Code, Value).value_or(std::vector<Node>()))
        NotDepth.insert(Entry);
  }
}

void MirrorPlan::traverse() {
  Visits.clear();
  Order.clear();
  std::vector<Edge> Queue;
  const auto Reach = [&](Node Value, bool Flipped, Node From, const ApiValue *Sink) {
    const auto [Entry, IsNew] = Visits.try_emplace(Value, Visit{From, Sink});
    if (IsNew)
      Order.push_back(Value);
    if (!std::exchange(Entry->second.Seen[Flipped], true))
      Queue.push_back({Value, Flipped});
  };
  for (const ApiValue &Sink : Sinks)
    Reach(Sink.Value, false, {}, &Sink);
  for (size_t Next = 0; Next < Queue.size(); ++Next) {
    const auto [Value, Flipped] = Queue[Next];
    Traced.insert(Value);
    const std::optional<Edges> &Sources = edgesFrom(Value);
    Visit &Here = Visits[Value];
    Here.IsCut =
        !Sources || llvm::any_of(*Sources, [&](const Edge &Out) { return Blocked.contains(Out.To); });
    if (!Here.IsCut)
      for (const Edge &Out : *Sources)
        Reach(Out.To, Flipped != Out.Flips, Value, Here.Sink);
  }
}

/// Whether a use that leads to no sink works the same when the value is mirrored.
bool MirrorPlan::isHarmless(Node Use) const {
  if (Use.is(Op::Designator) || assignedTo(Use))
    return true;
  if (Use.parent().is(Op::Index) && assignedTo(Use.parent()))
    return Visits.contains(assignedTo(Use.parent()));
  if (const Node Other = comparedWith(Use))
    return Visits.contains(Code.declarationOf(Other)) ||
           (Kind == Quantity::Bias && Code.constantOf(Other) == 0);
  const Node Call = callTaking(Use);
  return mentions(Call.text(), {"hash", "print"}) || mentions(Code.typeOf(Call[0]), {"hash"}) ||
         hasWord(Call.text(), {"log"});
}

Space MirrorPlan::spaceOf(Node Value, const ApiValue &Sink) const {
  const Space Found = Run.Linked.spaceOf(Value);
  return Sink.Part->Role == "sampler_compare" && Found == Space::Scene ? Space::Shadow : Found;
}

Space MirrorPlan::spaceOf(const Cut &Place) const { return spaceOf(Place.Value, *Place.Sink); }

bool MirrorPlan::servesBothSpaces(Node Declaration) const {
  if (!Run.Settings.KeepShadowForward || !Declaration.is(Op::Var) || Code.valuesOf(Declaration).size() != 1)
    return false;
  std::unordered_set<Space> Spaces;
  for (const Node Use : Code.usesOf(Declaration))
    if (const auto Found = Visits.find(Use); Found != Visits.end())
      Spaces.insert(spaceOf(Use, *Found->second.Sink));
  return Spaces.size() > 1;
}

/// One call may reach several back ends, which must all get its argument mirrored or all get it as it is.
bool MirrorPlan::sharesArgumentWithBlocked(Node Parameter) const {
  const auto IsBlocked = [&](Node Other) { return Blocked.contains(Other); };
  return Parameter.is(Op::Param) && !Blocked.empty() &&
         llvm::any_of(sourcesOf(Code, Parameter).value_or(std::vector<Node>()),
                      [&](Node Argument) { return llvm::any_of(Code.destinationsOf(Argument), IsBlocked); });
}

/// A call through a pointer, or with arguments of unknown type, may mean another overload.
bool MirrorPlan::sharesArgumentWithOverload(Node Parameter) const {
  const Node Function = Parameter.parent();
  const auto IsOfOtherOverload = [&](Node Other) {
    return Other.is(Op::Param) && !Visits.contains(Other) && Other.parent().text() == Function.text() &&
           Code.ownerOf(Other.parent()) == Code.ownerOf(Function) && Other.detail() != Parameter.detail();
  };
  return Parameter.is(Op::Param) && llvm::any_of(Code.valuesOf(Parameter), [&](Node Argument) {
           return llvm::any_of(Code.destinationsOf(Argument), IsOfOtherOverload);
         });
}

bool MirrorPlan::isShared(Node Declaration) {
  if (isReadBack(Declaration))
    return false;
  const bool IsNeverSet = Declaration.is(Op::Var) && Code.valuesOf(Declaration).empty() &&
                          (Kind != Quantity::Comparison || !recordAround(Declaration));
  if (IsNeverSet || servesBothSpaces(Declaration) || sharesArgumentWithBlocked(Declaration))
    return true;
  if (Kind == Quantity::Comparison || Kind == Quantity::Mode)
    return NotDepth.contains(Declaration);
  if (sharesArgumentWithOverload(Declaration))
    return true;
  const bool IsFunction = Declaration.is(Op::Function) || Declaration.is(Op::Lambda);
  const auto IsUnresolvedCall = [&](Node Call) {
    return Call.is(Op::Call) && Call.argumentCount() == Declaration.parent().children(Op::Param).size() &&
           Code.calleesOf(Call).empty() && Code.typeOf(Call[0]).empty() && !Call[0].is(Op::Empty) &&
           llvm::none_of(Sinks, [&](const ApiValue &Sink) { return Sink.Place == Call; });
  };
  if (Declaration.is(Op::Param) && llvm::any_of(Code.named(Declaration.parent().text()), IsUnresolvedCall))
    return true;
  return llvm::any_of(IsFunction ? Code.callersOf(Declaration) : Code.usesOf(Declaration), [&](Node Use) {
    const auto Found = Visits.find(Use);
    return Found == Visits.end() ? !isHarmless(Use) : Found->second.IsCut;
  });
}

void MirrorPlan::collectCuts() {
  const auto Add = [&](Node Value, Node Reached) {
    const Visit &Here = Visits.at(Reached);
    Cut &Added = Cuts.emplace_back(Cut{Value, Here.Sink, {}, Here.Seen[1], Here.Seen[0] && Here.Seen[1]});
    for (Node Step = Reached; Step; Step = Visits.at(Step).From)
      Added.Path.push_back(Step);
  };
  for (const Node Value : Order) {
    if (Visits.at(Value).IsCut)
      Add(Value, Value);
    else if (Kind == Quantity::Comparison && Value.is(Op::Var) && !isReadBack(Value))
      for (const Node Change : Code.changesOf(Value))
        if (!isHarmless(Change))
          Add(Change, Value);
  }
}

std::vector<Node> MirrorPlan::comparedConstants() const {
  std::vector<Node> Constants;
  for (const Node Value : Order)
    if (Value.is(Op::Var) || Value.is(Op::Param))
      for (const Node Use : Code.usesOf(Value))
        if (const Node Other = comparedWith(Use);
            Other.is(Op::Name) && comparisonIn(Other.text()).isDirected())
          Constants.push_back(Other);
  return Constants;
}

bool MirrorPlan::ownsSpelling(const Cut &Place) const {
  return llvm::all_of(Code.named(Place.Value.text()), [&](Node Other) {
    if (!Other.has(FromMacro) || Other.data().Token.Begin != Place.Value.data().Token.Begin ||
        Other.token() != Place.Value.token())
      return true;
    const auto Found = Visits.find(Other);
    return Found != Visits.end() && Found->second.IsCut &&
           (!Run.Settings.KeepShadowForward || spaceOf(Other, *Found->second.Sink) == spaceOf(Place));
  });
}

} // namespace revz
