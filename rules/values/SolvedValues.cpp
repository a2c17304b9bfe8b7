#include "rules/values/ValueRules.h"

#include "lib/values/Verify.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

SolvedValues::SolvedValues(Analysis &Run)
    : Solution(
          Run.Code, Run.Units, Run.Linked, Run.Files,
          {.ExpectsReversed = Run.Mode == Command::Check,
           .InfiniteFar = Run.Settings.InfiniteFar,
           .SpacesMayDiffer = Run.Settings.KeepShadowForward || Run.Settings.Shadow != Run.Settings.Scene,
           .Given = Run.Common}) {
  llvm::append_range(Run.Gaps, Values.Gaps);
  if (Run.Settings.OffersEdits)
    verifyChanges(*this, Run.Code, Run.Linked, Run.ParseEdited);
}

std::vector<const Change *> SolvedValues::changesFor(Use Kind) const {
  std::vector<const Change *> Found;
  for (const Change &Each : Changes)
    if (Each.Planned.Why.Kind == Kind)
      Found.push_back(&Each);
  return Found;
}

std::string namesAround(Node Place) {
  const Node Statement = statementOf(Place);
  return std::string(Place.enclosing(Op::Function).text()) + " " +
         std::string((Statement.is(Op::Assign) ? Statement[0] : Statement).text());
}

std::vector<Reason> SolvedValues::chainTo(TermId Id, SourceId From) const {
  std::vector<Reason> Steps;
  while (Id && Values[Id].Kind != TermKind::Lane && Steps.size() < 8) {
    const Node At = Values[Id].Origin;
    if (Values[Id].Kind == TermKind::Define && At) {
      const std::string Name(At.is(Op::Assign)   ? At[0].text()
                             : At.is(Op::Return) ? At.enclosing(Op::Function).text()
                                                 : At.text());
      Steps.push_back({At.is(Op::Var) || At.is(Op::Param) ? At.token() : At.span(),
                       (At.is(Op::Param)    ? "it is passed as `"
                        : At.is(Op::Return) ? "it is returned from `"
                                            : "it is stored in `") +
                           Name + "`"});
    }
    const llvm::ArrayRef<TermId> Operands = Values.operands(Id);
    const auto *Next =
        llvm::find_if(Operands, [&](TermId Operand) { return Plan.Shapes[Operand].From == From; });
    Id = Next == Operands.end() ? 0 : *Next;
  }
  if (!Values.Sources[From].Why.Text.empty())
    Steps.push_back(Values.Sources[From].Why);
  std::ranges::reverse(Steps);
  return Steps;
}

Site SolvedValues::site(TermId Id, std::string Rule, Polarity Direction, std::string Message) const {
  return site({.Term = Id,
               .Planned = {.Why = {.From = Plan.Shapes[Id].From}},
               .At = Values[Id].Origin,
               .Spelled = {.Confidence = Fix::None}},
              std::move(Rule), Direction, std::move(Message));
}

Site SolvedValues::site(const Change &Found, std::string Rule, Polarity Direction,
                        std::string Message) const {
  const Cause &Why = Found.Planned.Why;
  const Source &From = Values.Sources[Why.From];
  Site Result{.Rule = std::move(Rule),
              .Where = Found.At.has(Inexact) ? Found.At.token() : Found.At.span(),
              .Direction = Direction,
              .DepthSpace = Why.Kind == Use::ShadowReference ? Space::Shadow : From.DepthSpace,
              .Level = Why.From && From.Trust < Fix::Exact ? Severity::Warning : Severity::Error,
              .Message = std::move(Message),
              .Confidence = Found.Spelled.Confidence,
              .Edits = Found.Spelled.Edits};
  Reported.emplace_back(Found.Term, identityOf(Result));
  if (!Found.Spelled.Obstacle.empty())
    Result.Advice =
        (Result.Edits.empty() ? "Decide by hand: " : "Check the edit: ") + Found.Spelled.Obstacle + ".";
  if (Result.Edits.empty())
    Result.Confidence = Fix::None;
  if (Why.From)
    Result.Because = chainTo(Why.Peer ? Why.Peer : Found.Term, Why.From);
  const Node User = Why.At ? Why.At->Origin : Values[Why.Consumer].Origin;
  if (User && !User.is(Op::Function) && statementOf(User) != statementOf(Found.At))
    Result.Because.push_back({User.op() < Op::Number ? User.token() : User.span(), "it is used here"});
  return Result;
}

} // namespace revz
