#include "lib/values/Evaluator.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

TermId Evaluator::condition(Node Expression) {
  const Value Tested = Expression && !Expression.is(Op::Empty) ? evaluate(Expression) : unknown(Expression);
  const TermId Result = numbers(Tested, Expression)[0];
  sink(SinkKind::Plain, "condition", Expression, {Result});
  return Result;
}

bool Evaluator::execute(Node Statement) {
  switch (Statement.op()) {
  case Op::Block:
    return executeBlock(Statement, 0, Statement.size());
  case Op::If:
    return executeIf(Statement);
  case Op::Loop:
  case Op::ForEach:
    executeLoop(Statement);
    return true;
  case Op::Switch:
    executeSwitch(Statement);
    return true;
  case Op::Return:
    executeReturn(Statement);
    return false;
  case Op::Var:
    declare(Statement);
    return true;
  default:
    if (Statement.op() >= Op::Number && !Statement.is(Op::Empty))
      evaluate(Statement);
    return true;
  }
}

bool Evaluator::executeBlock(Node Block, size_t First, size_t Last) {
  // A front end may group the variables of one declaration in a block that has no braces.
  const bool OnlyDeclares = Block.children(Op::Var).size() == Block.size();
  const size_t Outer = Names.size();
  bool Continues = true;
  for (size_t At = First; At < Last && Continues; ++At)
    Continues = execute(Block[At]);
  if (!OnlyDeclares)
    Names.resize(Outer);
  return Continues;
}

void Evaluator::declare(Node Variable) {
  const std::string_view Type = Variable.detail() == "auto" ? std::string_view() : Variable.detail();
  Value Initial{.Name = Variable.text()};
  if (const Node Given = Variable.initializer())
    Initial = wrap(TermKind::Define, evaluateAs(Type, Given), Variable);
  if (!Type.empty())
    Initial.Type = Type;
  if (Initial.isMatrix() && !(Initial.Hints & (Projects | Unprojects)))
    Initial.Hints |= matrixHintsOf(Variable.text());
  if (!Initial.Declaration)
    Initial.Declaration = Variable;
  Names.emplace_back(Variable.text(), Variables.create(std::move(Initial)));
}

/// Runs Body and takes its writes back. Returns them, and whether control reaches its end.
std::pair<Store::Changes, bool> Evaluator::tryBranch(TermId Condition, llvm::function_ref<bool()> Body) {
  const size_t Mark = Variables.mark();
  const Store::Slot FirstNew = Variables.size();
  Conditions.push_back(Condition);
  const bool Continues = Body();
  Conditions.pop_back();
  Store::Changes Written =
      Variables.changesSince(Mark, [&](Store::Slot Id) { return Id < FirstNew || GlobalSlots.contains(Id); });
  Variables.undoTo(Mark);
  return {std::move(Written), Continues};
}

void Evaluator::mergeBranches(TermId Condition, const Store::Changes &Then, const Store::Changes &Else) {
  for (const auto &[Id, Held] : Then) {
    const auto Other = Else.find(Id);
    Variables.write(Id, choose(Condition, Held, Other == Else.end() ? Variables[Id] : Other->second, {}));
  }
  for (const auto &[Id, Held] : Else)
    if (!Then.contains(Id))
      Variables.write(Id, choose(Condition, Variables[Id], Held, {}));
}

bool Evaluator::executeIf(Node Statement) {
  if (Statement[0].is(Op::Var))
    declare(Statement[0]);
  const TermId Tested = condition(Statement[0].is(Op::Var) ? Node() : Statement[0]);
  const auto [Then, ThenContinues] = tryBranch(Tested, [&] { return execute(Statement[1]); });
  const auto [Else, ElseContinues] =
      tryBranch(Statement[2] ? negation(Tested) : Tested, [&] { return execute(Statement[2]); });
  if (ThenContinues && ElseContinues)
    mergeBranches(Tested, Then, Else);
  else
    for (const auto &[Id, Held] : ThenContinues ? Then : Else)
      Variables.write(Id, Held);
  return ThenContinues || ElseContinues;
}

void Evaluator::executeLoop(Node Statement) {
  const size_t Outer = Names.size();
  const bool IsForEach = Statement.is(Op::ForEach);
  if (IsForEach) {
    Value Each = element(peek(Statement[1]), {}, Statement[1]);
    Names.emplace_back(Statement[0].text(), Variables.create(std::move(Each)));
  } else {
    execute(Statement[0]);
    // A counter takes many values, not the one that it starts with.
    Statement[2].walk([&](Node Step) {
      const std::optional<Store::Slot> Id = Step.is(Op::Name) ? findLocal(Step.text()) : std::nullopt;
      if (Id && Step.indexInParent() == 0 && (Step.parent().is(Op::Unary) || Step.parent().is(Op::Assign)))
        Variables.write(*Id, unknown(Step, Variables[*Id].Numbers, Variables[*Id].Type));
    });
  }

  // A second pass shows the body what the first one stored. Deep nests get one, to bound the work.
  ++LoopDepth;
  for (unsigned Pass = 0; Pass < 2; ++Pass) {
    const TermId Tested = condition(IsForEach ? Node() : Statement[1]);
    const Store::Changes Written =
        tryBranch(Tested, [&] { return execute(Statement[IsForEach ? 2 : 3]); }).first;
    const auto Carries = [&](const Value &Held) {
      return llvm::any_of(flatten(Held), [&](TermId Id) { return Out[Id].Carries; });
    };
    const bool NewlyCarries = llvm::any_of(Written, [&](const auto &Write) {
      return Carries(Write.second) && !Carries(Variables[Write.first]);
    });
    // Checks of edits should see the body's effect, whatever the counter's sample value is.
    mergeBranches(constant(1, {}).Numbers[0], Written, {});
    if (!NewlyCarries || LoopDepth > 2)
      break;
  }
  --LoopDepth;
  Names.resize(Outer);
}

void Evaluator::executeSwitch(Node Statement) {
  const TermId Selector = condition(Statement[0]);
  const Node Body = Statement[1];
  std::vector<std::pair<TermId, Store::Changes>> Arms;
  for (size_t First = 0, Last = 0; First < Body.size(); First = Last) {
    for (Last = First + 1; Last < Body.size() && !Body[Last].is(Op::Case);)
      ++Last;
    const TermId Taken = Out.add({.Kind = TermKind::Function, .Name = "case"},
                                 {Selector, constant(static_cast<double>(First), {}).Numbers[0]});
    auto [Written, Continues] = tryBranch(Taken, [&] { return executeBlock(Body, First, Last); });
    if (Continues)
      Arms.emplace_back(Taken, std::move(Written));
  }
  for (const auto &[Taken, Written] : Arms)
    mergeBranches(Taken, Written, {});
}

void Evaluator::executeReturn(Node Statement) {
  Value Result;
  if (Statement[0])
    Result = wrap(TermKind::Define, evaluateAs(Frames.back().Function.detail(), Statement[0]), Statement);
  Frame &Current = Frames.back();
  const TermId Reached = Out.add({.Kind = TermKind::Function, .Name = "&&"},
                                 llvm::ArrayRef(Conditions).drop_front(Current.FirstCondition));
  Current.Exits.push_back(
      {Reached, std::move(Result), Variables.changesSince(Current.Mark, [&](Store::Slot Id) {
         return Id < Current.FirstLocal || GlobalSlots.contains(Id);
       })});
}

} // namespace revz
