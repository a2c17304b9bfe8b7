#include "lib/values/Mirror.h"

#include "lib/source/Platform.h"
#include "lib/values/Demands.h"

#include <bitset>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/IntEqClasses.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

namespace revz {

namespace {

constexpr unsigned MaxPasses = 12;
constexpr unsigned MaxRestrictions = 6;

/// Entries that pass values to each other, and so are planned together.
struct Group {
  std::vector<TermId> Terms;
  std::vector<const Sink *> Sinks;
  std::vector<TermId> Reshaped; ///< The terms whose shape a stored form may change.
  bool HasShapes = false;
  bool Matters = false;
  bool IsOutdated = false; ///< A restriction has come since that rules out something in its plan.
};

/// Repeats the demand pass until the forms of variables settle and each piece of text needs one edit.
class Planner {
public:
  Planner(const Flow &Values, const std::vector<bool> &Live, PositionRanges RangeOf)
      : Values(Values), Live(Live), RangeOf(RangeOf), Pass(Values, Live, Limits, Stored, Plan) {}
  ValuePlan plan();

private:
  Group &groupOf(TermId Id) { return Groups[GroupOfEntry[Values[Id].EntryId]]; }
  void formGroups();
  void indexText();
  void isolateParameters();
  void adoptCompromise();
  void findReshaped(Group &Part);
  void computeShapes(Group &Part);
  void settle(Group &Part);
  std::vector<TermId> termsAtEdits() const;
  std::vector<TermId> findConflicts();
  std::set<Place> restrict(const std::vector<TermId> &Conflicting);

  const Flow &Values;
  const std::vector<bool> &Live;
  PositionRanges RangeOf;
  llvm::IntEqClasses GroupOfEntry;
  std::vector<Group> Groups;
  /// Where the text of each live term starts, so that a search for a place need not visit the graph.
  std::vector<uint32_t> Starts;
  std::vector<TermId> Parameters;
  std::vector<bool> IsReshaped;
  StoredForms Stored;
  Restrictions Limits;
  ValuePlan Plan;
  Demands Pass;
};

} // namespace

void Planner::formGroups() {
  GroupOfEntry.grow(Values.Entries.size());
  for (TermId Id = 1; Id < Values.size(); ++Id)
    if (Live[Id] && (Values[Id].Kind == TermKind::Read || Values[Id].Kind == TermKind::Choice))
      for (const TermId Operand : Values.operands(Id))
        if (Operand && Values[Operand].EntryId != Values[Id].EntryId)
          GroupOfEntry.join(Values[Operand].EntryId, Values[Id].EntryId);
  GroupOfEntry.compress();
  Groups.resize(GroupOfEntry.getNumClasses());
  for (const Source &From : Values.Sources)
    if (From.matters())
      groupOf(From.First).Matters = true;
  for (const Sink &Use : Values.Sinks) {
    Group &Part = Groups[GroupOfEntry[Use.EntryId]];
    Part.Sinks.push_back(&Use);
    Part.Matters |= Use.Kind >= SinkKind::Position;
  }
  for (TermId Id = 1; Id < Values.size(); ++Id)
    if (Group &Part = groupOf(Id); Live[Id] && Part.Matters)
      Part.Terms.push_back(Id);
  reserveHuge(Plan.Shapes, Values.size());
  Plan.Shapes.resize(Values.size());
  IsReshaped.resize(Values.size());
}

void Planner::indexText() {
  Starts.resize(Values.size());
  Limits.Isolated.resize(Values.size());
  for (TermId Id = 1; Id < Values.size(); ++Id) {
    if (!Live[Id])
      continue;
    Starts[Id] = std::get<1>(placeOf(Values[Id]));
    if (Values[Id].Kind == TermKind::Define && Values[Id].Origin.is(Op::Param))
      Parameters.push_back(Id);
  }
}

void Planner::isolateParameters() {
  llvm::SmallDenseSet<uint32_t> Names;
  for (const Span &Name : Plan.Agreed.Isolated)
    Names.insert(Name.Begin);
  for (const TermId Id : Parameters)
    if (const Node Function = Values[Id].Origin.parent(); Names.contains(Function.data().Token.Begin) &&
                                                          !Limits.Isolated[Id] &&
                                                          Plan.Agreed.Isolated.contains(Function.token())) {
      Limits.Isolated.set(Id);
      groupOf(Id).IsOutdated |= Plan.Shapes[Id].Natural != Form::Plain || Stored.contains(Id);
    }
}

/// Adds the terms that follow from a form which has not been stored before.
void Planner::findReshaped(Group &Part) {
  bool HasNew = false;
  for (auto At = Stored.lower_bound(Part.Terms.front()); At != Stored.end() && At->first <= Part.Terms.back();
       ++At)
    if (&groupOf(At->first) == &Part && !IsReshaped[At->first]) {
      IsReshaped[At->first] = true;
      HasNew = true;
    }
  if (!HasNew)
    return;
  const auto ReadsReshaped = [&](TermId Id) {
    return llvm::any_of(Values.operands(Id), [&](TermId Operand) { return IsReshaped[Operand]; });
  };
  Part.Reshaped.clear();
  for (const TermId Id : Part.Terms) {
    // The shape of one lane of a selection or comparison depends on the operands of all.
    const Term &Own = Values[Id];
    const bool JoinsLanes = Own.Kind >= TermKind::Min && Own.Kind <= TermKind::Compare;
    if (IsReshaped[Id] ||
        (JoinsLanes ? llvm::any_of(llvm::seq(Id - Own.Lane, Id - Own.Lane + Own.Width), ReadsReshaped)
                    : Own.Kind != TermKind::Function && ReadsReshaped(Id))) {
      IsReshaped[Id] = true;
      Part.Reshaped.push_back(Id);
    }
  }
}

void Planner::computeShapes(Group &Part) {
  const bool IsFirst = !std::exchange(Part.HasShapes, true);
  findReshaped(Part);
  auto Next = Stored.lower_bound(Part.Terms.front());
  for (const TermId Id : IsFirst ? Part.Terms : Part.Reshaped) {
    Plan.Shapes[Id] = shapeOf(Values, Plan.Shapes, Live, Id);
    while (Next != Stored.end() && Next->first < Id)
      ++Next;
    if (Next != Stored.end() && Next->first == Id)
      Plan.Shapes[Id] = leafShape(Id, Next->second.Held,
                                  Plan.Shapes[Id].From ? Plan.Shapes[Id].From : Next->second.Why.From);
  }
}

void Planner::settle(Group &Part) {
  if (Part.Terms.empty())
    return;
  const auto IsOwn = [&](const auto &Entry) { return &groupOf(Entry.first) == &Part; };
  const auto Forget = [&](auto &ByTerm) {
    for (auto At = ByTerm.lower_bound(Part.Terms.front());
         At != ByTerm.end() && At->first <= Part.Terms.back();)
      At = IsOwn(*At) ? ByTerm.erase(At) : std::next(At);
  };
  Forget(Stored);
  for (unsigned Round = 0; Round < MaxPasses; ++Round) {
    Forget(Plan.Actions);
    Forget(Plan.Copies);
    computeShapes(Part);
    Pass.restart(Part.Terms);
    for (const Sink *Use : Part.Sinks)
      Pass.start(*Use, Use->Kind == SinkKind::Position ? RangeOf(*Use) : std::nullopt);
    for (const TermId Id : llvm::reverse(Part.Terms))
      Pass.settle(Id);
    if (!Pass.storedFormsChanged())
      return;
  }
}

/// The terms, in any context, of the text that is edited in some context.
std::vector<TermId> Planner::termsAtEdits() const {
  std::set<Place> Edited;
  std::bitset<1 << 16> MayBeEdited;
  for (const auto &[Id, Planned] : Plan.Actions)
    if (Values[Id].Origin && (Planned.Core != Step::Keep || Planned.From != Planned.To))
      MayBeEdited.set(std::get<1>(*Edited.insert(placeOf(Values[Id])).first) % MayBeEdited.size());
  std::vector<TermId> Sharing;
  for (TermId Id = 1; Id < Values.size(); ++Id)
    // A group with no depth is not planned, and needs all its text as it is.
    if (MayBeEdited[Starts[Id] % MayBeEdited.size()] && Live[Id] &&
        (!Groups[GroupOfEntry[Values[Id].EntryId]].Matters || Pass.isReached(Id)) &&
        Edited.contains(placeOf(Values[Id])))
      Sharing.push_back(Id);
  return Sharing;
}

/// The terms whose text needs different edits in different contexts.
std::vector<TermId> Planner::findConflicts() {
  std::vector<TermId> Sharing = termsAtEdits();
  const auto IsInEntryPoint = [&](TermId Id) { return Values.Entries[Values[Id].EntryId].IsEntryPoint; };
  std::set<Place> ReachedByEntryPoints, Contested;
  for (const TermId Id : llvm::make_filter_range(Sharing, IsInEntryPoint))
    ReachedByEntryPoints.insert(placeOf(Values[Id]));
  std::map<Place, Action> Earlier;
  for (const TermId Id : Sharing) {
    const Place At = placeOf(Values[Id]);
    // A header that is read alone knows less than the shaders that include it.
    const bool IsUncalled =
        Values.Entries[Values[Id].EntryId].Function == Values[Id].Origin.enclosing(Op::Function);
    if (!IsInEntryPoint(Id) && ReachedByEntryPoints.contains(At) &&
        (IsUncalled || Plan.Actions.contains(Id))) {
      Plan.Actions.erase(Id);
      continue;
    }
    const Action Needed = Plan.Actions.contains(Id) ? Plan.Actions[Id] : Action();
    if (Needed.Conflicts || !Earlier.try_emplace(At, Needed).first->second.sameEdit(Needed))
      Contested.insert(At);
  }
  llvm::erase_if(Sharing, [&](TermId Id) { return !Contested.contains(placeOf(Values[Id])); });
  return Sharing;
}

/// Rules out what led to the conflicts: first edits to stored values, then edits inside shared functions.
/// Returns the places of the variables and parameters that it has restricted.
std::set<Place> Planner::restrict(const std::vector<TermId> &Conflicting) {
  std::set<Place> Promoted, Restricted;
  for (const auto &Promotion : Stored)
    Promoted.insert(placeOf(Values[Values.operand(Promotion.first, 0)]));
  for (const TermId Id : Conflicting) {
    llvm::SmallVector<TermId, 8> Pending{Id};
    for (size_t Step = 0; !Pending.empty() && Step < 200; ++Step) {
      const TermId Next = Pending.pop_back_val();
      if (const Place At = placeOf(Values[Next]);
          Promoted.contains(At) && Limits.Unpromotable.insert(At).second)
        Restricted.insert(At);
      if (const TermKind Kind = Values[Next].Kind;
          Kind == TermKind::Read || Kind == TermKind::Define || Kind == TermKind::Choice)
        llvm::append_range(Pending, Values.operands(Next).drop_front(Kind == TermKind::Choice));
    }
  }
  if (!Restricted.empty())
    return Restricted;
  for (const TermId Id : Conflicting)
    if (const Node Function = Values[Id].Origin.enclosing(Op::Function);
        Function.child(Op::Param) && Plan.Agreed.Isolated.insert(Function.token()).second)
      Restricted.insert(placeOf(Values[Id]));
  if (!Restricted.empty())
    isolateParameters();
  return Restricted;
}

/// Takes on what was agreed with the shaders that are left out.
void Planner::adoptCompromise() {
  Plan.Agreed = Values.Common.Agreed;
  for (const auto &[Where, Which] : Values.Common.Agreed.Unpromotable)
    Limits.Unpromotable.emplace(Where.Path, Where.Begin, Where.End, Which >> 8,
                                static_cast<TermKind>(Which & 255));
  for (const auto &Promotion : Stored)
    groupOf(Promotion.first).IsOutdated |=
        Limits.Unpromotable.contains(placeOf(Values[Values.operand(Promotion.first, 0)]));
  if (!Plan.Agreed.Isolated.empty())
    isolateParameters();
  for (Group &Part : Groups)
    if (std::exchange(Part.IsOutdated, false))
      settle(Part);
}

ValuePlan Planner::plan() {
  formGroups();
  indexText();
  for (Group &Part : Groups)
    settle(Part);
  Plan.Unrestricted = Plan.Actions;
  adoptCompromise();
  std::vector<TermId> Conflicting = findConflicts();
  for (unsigned Round = 0; Round < MaxRestrictions; ++Round) {
    const std::set<Place> Restricted = restrict(Conflicting);
    if (Restricted.empty())
      break;
    std::set<Group *> Affected;
    for (const TermId Id : Conflicting)
      Affected.insert(&groupOf(Id));
    for (const auto &Promotion : Stored)
      if (Restricted.contains(placeOf(Values[Values.operand(Promotion.first, 0)]))) {
        Affected.insert(&groupOf(Promotion.first));
        groupOf(Promotion.first).IsOutdated = true;
      }
    for (Group *Part : Affected)
      if (std::exchange(Part->IsOutdated, false))
        settle(*Part);
    Conflicting = findConflicts();
  }
  for (const TermId Id : Conflicting)
    if (const auto Planned = Plan.Actions.find(Id); Planned != Plan.Actions.end())
      Planned->second.Conflicts = true;
  std::erase_if(Plan.Copies, [&](const auto &Copy) {
    return Copy.second->Kind == SinkKind::Varying && Pass.isRead(Copy.first);
  });
  for (const auto &[Path, Begin, End, Lane, Kind] : Limits.Unpromotable)
    Plan.Agreed.Unpromotable.emplace(Span{std::string(Path), Begin, End},
                                     Lane << 8 | static_cast<uint32_t>(Kind));
  return std::move(Plan);
}

ValuePlan planMirror(const Flow &Values, const std::vector<bool> &Live, PositionRanges RangeOf) {
  return Planner(Values, Live, RangeOf).plan();
}

} // namespace revz
