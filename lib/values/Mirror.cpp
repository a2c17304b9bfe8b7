#include "lib/values/Mirror.h"

#include "lib/values/Demands.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace revz {

namespace {

constexpr unsigned MaxPasses = 24;

/// Repeats the demand pass until the forms of variables settle and each piece of text needs one edit.
class Planner {
public:
  Planner(const Flow &Values, const std::vector<bool> &Live) : Values(Values), Live(Live) {}
  MirrorPlan plan(llvm::function_ref<std::optional<ClipRange>(const Sink &)> PositionRange);

private:
  void selectTerms();
  void computeShapes();
  std::vector<TermId> findConflicts(const Demands &Pass);
  bool restrict(const std::vector<TermId> &Conflicting);

  const Flow &Values;
  const std::vector<bool> &Live;
  std::vector<TermId> Terms;
  std::map<TermId, Form> Stored;
  Restrictions Limits;
  MirrorPlan Plan;
};

} // namespace

void Planner::selectTerms() {
  for (TermId Id = 1; Id < Values.size(); ++Id)
    if (Live[Id])
      Terms.push_back(Id);
  Plan.Shapes.resize(Values.size());
}

void Planner::computeShapes() {
  auto Next = Stored.begin();
  for (const TermId Id : Terms) {
    Shape &Own = Plan.Shapes[Id];
    Own = shapeOf(Values, Plan.Shapes, Live, Id);
    if (Next == Stored.end() || Next->first != Id)
      continue;
    const Form Held = (Next++)->second;
    Own =
        Held == Form::Plain
            ? Shape()
            : Shape{
                  .Natural = Held, .Leaves = 1, .IsNumeric = true, .Leaf = Id, .From = Own.From, .Slope = 1};
  }
}

/// The terms whose text needs different edits in different contexts.
std::vector<TermId> Planner::findConflicts(const Demands &Pass) {
  std::map<Place, std::optional<Action>> Edited;
  llvm::DenseSet<uint32_t> Starts;
  std::set<Place> Contested;
  for (const auto &[Id, Planned] : Plan.Actions) {
    const Place At = placeOf(Values[Id]);
    if (!Values[Id].Origin || (Planned.Core == Step::Keep && Planned.From == Planned.To))
      continue;
    Starts.insert(std::get<1>(At));
    Edited.try_emplace(At);
  }
  std::vector<TermId> Sharing;
  std::set<Place> ReachedByEntryPoints;
  for (const TermId Id : Terms) {
    const NodeData &At = Values[Id].Origin.data();
    if (!Pass.isReached(Id) || !Starts.contains((At.Flags & Inexact ? At.Token : At.Whole).Begin) ||
        !Edited.contains(placeOf(Values[Id])))
      continue;
    Sharing.push_back(Id);
    if (Values.Entries[Values[Id].EntryId].IsEntryPoint)
      ReachedByEntryPoints.insert(placeOf(Values[Id]));
  }
  for (const TermId Id : Sharing) {
    const Place At = placeOf(Values[Id]);
    // A header that is read alone knows less than the shaders that include it.
    if (!Values.Entries[Values[Id].EntryId].IsEntryPoint && ReachedByEntryPoints.contains(At)) {
      Plan.Actions.erase(Id);
      continue;
    }
    const Action Needed = Plan.Actions.contains(Id) ? Plan.Actions[Id] : Action();
    std::optional<Action> &First = Edited[At];
    if (Needed.Conflicts || !First.value_or(Needed).sameEdit(Needed))
      Contested.insert(At);
    First = Needed;
  }
  llvm::erase_if(Sharing, [&](TermId Id) { return !Contested.contains(placeOf(Values[Id])); });
  return Sharing;
}

/// Rules out what led to the conflicts: first edits to stored values, then edits inside shared functions.
bool Planner::restrict(const std::vector<TermId> &Conflicting) {
  std::set<Place> Promoted;
  for (const auto &Promotion : Stored)
    Promoted.insert(placeOf(Values[Values.operand(Promotion.first, 0)]));
  bool Restricted = false;
  for (const TermId Id : Conflicting) {
    llvm::SmallVector<TermId, 8> Pending{Id};
    for (size_t Step = 0; !Pending.empty() && Step < 200; ++Step) {
      const TermId Next = Pending.pop_back_val();
      if (const Place At = placeOf(Values[Next]); Promoted.contains(At))
        Restricted |= Limits.Unpromotable.insert(At).second;
      if (const TermKind Kind = Values[Next].Kind;
          Kind == TermKind::Read || Kind == TermKind::Define || Kind == TermKind::Choice)
        llvm::append_range(Pending, Values.operands(Next).drop_front(Kind == TermKind::Choice));
    }
  }
  if (!Restricted)
    for (const TermId Id : Conflicting)
      if (const Node Function = Values[Id].Origin.enclosing(Op::Function); Function.child(Op::Param))
        Restricted |= Limits.Isolated.insert(Function.token()).second;
  return Restricted;
}

MirrorPlan Planner::plan(llvm::function_ref<std::optional<ClipRange>(const Sink &)> PositionRange) {
  selectTerms();
  for (unsigned Round = 1;; ++Round) {
    computeShapes();
    Plan.Actions.clear();
    Plan.Copies.clear();
    Demands Pass(Values, Live, Limits, Stored, Plan);
    for (const Sink &Use : Values.Sinks)
      Pass.start(Use, Use.Kind == SinkKind::Position ? PositionRange(Use) : std::nullopt);
    for (const TermId Id : llvm::reverse(Terms))
      Pass.settle(Id);
    if (Pass.storedFormsChanged() && Round < MaxPasses)
      continue;
    const std::vector<TermId> Conflicting = findConflicts(Pass);
    if (Round < MaxPasses - 4 &&restrict(Conflicting)) {
      Stored.clear();
      continue;
    }
    for (const TermId Id : Conflicting)
      if (const auto Planned = Plan.Actions.find(Id); Planned != Plan.Actions.end())
        Planned->second.Conflicts = true;
    llvm::erase_if(Plan.Copies, [&](const auto &Copy) {
      return Copy.second->Kind == SinkKind::Varying && Pass.isRead(Copy.first);
    });
    return std::move(Plan);
  }
}

MirrorPlan planMirror(const Flow &Values, const std::vector<bool> &Live,
                      llvm::function_ref<std::optional<ClipRange>(const Sink &)> PositionRange) {
  return Planner(Values, Live).plan(PositionRange);
}

} // namespace revz
