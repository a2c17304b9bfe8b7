#include "lib/links/Access.h"
#include "lib/source/Words.h"
#include "lib/values/Evaluator.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

static constexpr size_t MaxCallDepth = 24;
static constexpr TermId MaxTermsPerEntry = 150'000;

Value Evaluator::evaluateCall(Node Call) {
  const std::string_view Name = Call.text();
  if (Call[0].is(Op::Empty) && (shapeOf(Name).Width || Name.ends_with(']') || recordOf(Name)))
    return construct(Name, Call, 1);
  if (Name == "XMVectorSet")
    return construct("float4", Call, 1);
  if (Name == "XMVectorSetZ" && Call.argumentCount() == 2) {
    Value Result = evaluateAs("float4", Call.argument(0));
    Result.Numbers[2] = evaluateAs("float", Call.argument(1)).Numbers[0];
    return Result;
  }

  if (!Plan.Scope && Call.argumentCount() == 1 && Call.argument(0).is(Op::List) &&
      hasWord(Name, {"array", "map", "table"}))
    return table(Call.argument(0));

  const Value Receiver = Call[0].is(Op::Empty) ? Value() : peek(Call[0]);
  if (!Plan.Scope && Call.argumentCount() == 0 && !Receiver.Numbers.empty() && isSwizzle(Name))
    return read(member(Receiver, Name, Call), Call);
  Arguments Given;
  for (size_t Index = 0; Index < Call.argumentCount(); ++Index)
    Given.push_back(evaluate(Call.argument(Index)));

  const Node Callee = chooseCallee(Call, Given, Receiver);
  const bool IsActive = llvm::any_of(Frames, [&](const Frame &Outer) { return Outer.Function == Callee; });
  if (Callee && !IsActive && Frames.size() < MaxCallDepth && Out.size() - FirstTerm < MaxTermsPerEntry)
    return inlineCall(Call, Callee, Given, Receiver);
  if (Callee && !IsActive && Plan.Scope && !std::exchange(Out.Entries.back().IsCutShort, true))
    Out.Gaps.push_back(
        {Call.span(), "from here on the shader is too large for revz to follow depth through its calls"});
  for (const auto Kind : {&Evaluator::intrinsic, &Evaluator::matrixIntrinsic, &Evaluator::effectIntrinsic,
                          &Evaluator::textureIntrinsic, &Evaluator::engineIntrinsic})
    if (std::optional<Value> Result = (this->*Kind)(Call, Given, Receiver))
      return std::move(*Result);
  return opaqueCall(Call, Given, Receiver, Plan.Scope ? Callee.detail() : Out.keep(Code.typeOf(Call)));
}

/// What a factory such as `std::to_array` makes of a list, whose elements may be pairs of key and value.
Value Evaluator::table(Node Elements) {
  Value Result;
  for (const Node Element : Elements) {
    const bool HasKey =
        Element.is(Op::List) && Element.size() == 2 && Element[0].is(Op::Name) && Element[1].is(Op::List);
    const Value Held = evaluate(HasKey ? Element[1] : Element);
    Result = Result.with(Out.keep(llvm::Twine(Element.indexInParent())), Held);
  }
  return Result;
}

/// How well the arguments fit. Negative if they cannot.
static int fitOf(Node Function, llvm::ArrayRef<Value> Given) {
  const std::vector<Node> Parameters = Function.children(Op::Param);
  if (Given.size() > Parameters.size() ||
      (Given.size() < Parameters.size() && !Parameters[Given.size()].initializer()))
    return -1;
  int Fit = 0;
  for (const auto &[Argument, Parameter] : llvm::zip(Given, Parameters)) {
    const TypeShape Shape = shapeOf(Parameter.detail());
    Fit += Argument.Type == Parameter.detail()                          ? 3
           : Shape.isVector() && Shape.Width == Argument.Numbers.size() ? 2
                                                                        : 0;
  }
  return Fit;
}

Node Evaluator::chooseCallee(Node Call, const Arguments &Given, const Value &Receiver) const {
  if (const std::optional<Store::Slot> Id =
          Plan.Scope ? std::nullopt : findLocal(Call.text().empty() ? Call[0].text() : Call.text()))
    return Variables[*Id].Declaration.is(Op::Lambda) ? Variables[*Id].Declaration : Node();
  if (!Plan.Scope) {
    const auto Named = Plan.Relevant->find(Call.text());
    if (Named == Plan.Relevant->end())
      return {};
    const std::vector<Node> &Callees = Code.calleesOf(Call);
    return Callees.size() == 1 && llvm::is_contained(Named->second, Callees[0]) ? Callees[0] : Node();
  }
  const auto Found = Plan.Scope->Functions.find(Call.text());
  if (Found == Plan.Scope->Functions.end())
    return {};
  Node Best;
  int BestFit = -1;
  for (const Node Candidate : Found->second) {
    const bool IsMethod = Candidate.parent().is(Op::Record);
    const bool IsReachable =
        !Call[0].is(Op::Empty)
            ? Candidate.parent() == recordOf(Receiver.Type)
            : !IsMethod || Candidate.has(Static) || Candidate.parent() == Frames.back().Function.parent();
    if (const int Fit = IsReachable ? fitOf(Candidate, Given) : -1; Fit > BestFit) {
      Best = Candidate;
      BestFit = Fit;
    }
  }
  return Best;
}

/// Joins the exits of the current frame into one state and one result.
Value Evaluator::finishFrame() {
  Frame Done = std::move(Frames.back());
  Frames.pop_back();
  if (Done.Exits.empty())
    return {};
  Variables.undoTo(Done.Mark);
  Exit Joined = std::move(Done.Exits.back());
  for (const Exit &Early : llvm::drop_begin(llvm::reverse(Done.Exits))) {
    for (const auto &Write : Early.Written)
      Joined.Written.try_emplace(Write.first, Variables[Write.first]);
    for (auto &[Id, Held] : Joined.Written) {
      const auto Other = Early.Written.find(Id);
      Held = choose(Early.Condition, Other == Early.Written.end() ? Variables[Id] : Other->second, Held, {});
    }
    Joined.Result = choose(Early.Condition, Early.Result, Joined.Result, {});
  }
  for (auto &[Id, Held] : Joined.Written)
    Variables.write(Id, std::move(Held));
  return std::move(Joined.Result);
}

Value Evaluator::inlineCall(Node Call, Node Function, const Arguments &Given, const Value &Receiver) {
  Inlined.emplace_back(Call, Function);
  const std::vector<Node> Parameters = Function.children(Op::Param);
  std::vector<Store::Slot> Slots;
  for (size_t Index = 0; Index < Parameters.size(); ++Index) {
    const Node Parameter = Parameters[Index];
    Value Passed = Index < Given.size() ? Given[Index] : evaluate(Parameter.initializer());
    if (const TypeShape Shape = shapeOf(Parameter.detail());
        Shape.isVector() && Passed.Numbers.size() != Shape.Width) {
      if (Passed.Loose || Passed.Numbers.empty())
        Passed = widen(Passed, Call.argument(Index), Shape.Width);
      Passed.Numbers.resize(Shape.Width, Passed.Numbers.back());
    }
    if (Parameter.tag("out") && !Parameter.tag("in"))
      Passed = {.Name = Parameter.text()};
    Passed = wrap(TermKind::Define, std::move(Passed), Parameter);
    if (Parameter.detail() != "auto" && (Passed.Type.empty() || !Passed.Numbers.empty()))
      Passed.Type = Parameter.detail();
    Passed.Loose &= !shapeOf(Passed.Type).isVector();
    if (Passed.isMatrix() && !((Passed.Hints |= matrixHintsOf(Passed.Name)) & (Projects | Unprojects)))
      Passed.Hints |= matrixHintsOf(Parameter.text());
    Slots.push_back(Variables.create(std::move(Passed)));
  }
  std::optional<Store::Slot> Self;
  if (Plan.Scope && Function.parent().is(Op::Record))
    Self = Call[0].is(Op::Empty) ? Frames.back().Self : Variables.create(Receiver);

  const size_t Outer = Names.size();
  Frames.push_back({Function, Function.is(Op::Lambda) ? Frames.back().FirstName : Outer, Variables.mark(),
                    Variables.size(), Conditions.size(), Self});
  for (const auto &[Parameter, Id] : llvm::zip(Parameters, Slots))
    Names.emplace_back(Parameter.text(), Id);
  const unsigned OuterLoops = LoopDepth;
  if (execute(Function.child(Op::Block)))
    executeReturn({});
  LoopDepth = OuterLoops;
  Names.resize(Outer);
  Value Result = finishFrame();

  for (size_t Index = 0; Index < std::min(Given.size(), Parameters.size()); ++Index)
    if ((Parameters[Index].has(Reference) || Parameters[Index].has(Pointer)) && !Parameters[Index].has(Const))
      assign(Call.argument(Index), Variables[Slots[Index]]);
  if (Self && !Call[0].is(Op::Empty) && Variables[*Self].Parts != Receiver.Parts && isLocal(Call[0]))
    update(Call[0], Variables[*Self]);
  if (Result.Type.empty() && Function.detail() != "auto")
    Result.Type = Function.detail();
  return read(std::move(Result), Call);
}

bool Evaluator::mayBeWritten(Node Call, size_t Index) const {
  const Node Argument = withoutCasts(Call.argument(Index));
  if (Argument.is(Op::Unary, "&"))
    return !Code.declarationOf(Argument[0]).has(Const);
  return (Argument.is(Op::Name) || Argument.is(Op::Member)) &&
         llvm::any_of(Code.calleesOf(Call), [&](Node Function) {
           const std::vector<Node> Parameters = Function.children(Op::Param);
           return Index < Parameters.size() && Parameters[Index].has(Reference) &&
                  !Parameters[Index].has(Const);
         });
}

Value Evaluator::opaqueCall(Node Call, const Arguments &Given, const Value &Receiver, std::string_view Type) {
  Lanes Operands = flatten(Receiver);
  for (const Value &Argument : Given)
    Operands.append(flatten(Argument));
  sink(SinkKind::Escape, Call.text(), Call, Operands);
  if (Plan.Scope && !Given.empty())
    Out.Unfollowed.push_back(Call);

  for (size_t Index = 0; Index < Given.size(); ++Index)
    if (const Node Argument = withoutCasts(Call.argument(Index));
        !Given[Index].Numbers.empty() && mayBeWritten(Call, Index) && isLocal(Argument))
      update(Argument,
             wrap(TermKind::Define, foreign(objectOf(Argument).text(), Call, Given[Index].Type), Call));

  const uint8_t Hints = matrixHintsOf(Call.text());
  const bool MakesMatrix =
      shapeOf(Type).isMatrix() || (Type.empty() && !Plan.Scope && (Hints & (Projects | IsMatrix)) &&
                                   !hasWord(Call.text(), {"project", "transform"}));
  if (MakesMatrix)
    return {.Name = Call.text(), .Type = Type, .Hints = static_cast<uint8_t>(Hints | IsMatrix)};
  // A getter is as good as a name.
  if (Operands.empty())
    return read({.Name = Out.keep(llvm::Twine(Receiver.Name) + "." + Call.text() + "()"), .Type = Type},
                Call);
  return foreign(Call.text(), Call, Type);
}

} // namespace revz
