#include "lib/source/Words.h"
#include "lib/values/Evaluator.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace revz {

Evaluator::Evaluator(Flow &Out, const Program &Code, EvaluationPlan Plan)
    : Out(Out), Code(Code), Plan(std::move(Plan)), Info(this->Plan.Start.Function.unit().info()),
      FirstTerm(Out.size()) {}

/// The keys under which a stage may pass this variable on, the most telling first.
static std::vector<std::string> interfaceKeys(Node Declaration, std::string_view Name, bool IsPosition) {
  if (IsPosition)
    return {"position"};
  const std::string Field(Name.substr(Name.rfind('.') + 1));
  if (const Node Semantic = Declaration.tag("semantic")) {
    std::string Key = llvm::StringRef(Semantic.detail()).upper();
    Key += llvm::isDigit(Key.back()) ? "" : "0";
    return {Key + " " + Field, Key};
  }
  if (const Node Location = Declaration.tag("location"); Location && !Declaration.parent().is(Op::Record))
    return {"location " + std::string(Location.detail())};
  return {Field.substr(0, Field.find('['))};
}

/// The numbers of an input that the pipeline provides, if more is known of them than a name.
Lanes Evaluator::receive(const Value &Input) {
  const Builtin *Known = findBuiltin(Input.Name.substr(Input.Name.rfind('.') + 1), Info.Engine);
  const Meaning Means = Known ? Known->Means : meaningOf(Input.Declaration, false);
  const bool IsWindow = Means == Meaning::FragCoord ||
                        (Means == Meaning::Position && Plan.Start.ShaderStage == Stage::Fragment);
  if (!IsWindow) {
    Value Joined;
    for (const Interface *Producer : Plan.Producers)
      for (const std::string &Key :
           interfaceKeys(Input.Declaration, Input.Name, Means == Meaning::Position)) {
        const auto Found = Producer->find(Key);
        const bool IsVague = Plan.Producers.size() > 1 && Input.Declaration.tag("semantic") &&
                             Key.find(' ') == Key.npos && Means != Meaning::Position;
        if (Found != Producer->end() && !IsVague && Found->second.size() >= shapeOf(Input.Type).Width) {
          Joined = choose(Joined.Numbers.empty() ? 0 : unknown({}).Numbers[0], Value::of(Found->second),
                          Joined, {});
          break;
        }
      }
    if (!Joined.Numbers.empty()) {
      Joined.Numbers.resize(std::max(shapeOf(Input.Type).Width, 1U));
      return Joined.Numbers;
    }
    if (Means != Meaning::Position || Plan.Start.ShaderStage == Stage::Vertex)
      return {};
  }

  SourceId &Id = Inputs[IsWindow ? "window position" : "earlier position"];
  if (!Id) {
    const Node Where = Input.Declaration ? Input.Declaration : Plan.Start.Function;
    Id = Out.add(Source{.Kind = SourceKind::Varying,
                        .Name = IsWindow ? "window position" : "earlier position",
                        .Origin = Where,
                        .Width = 4,
                        .DepthLanes = static_cast<uint8_t>(IsWindow ? 1 << 2 : 0),
                        .Trust = IsWindow ? Fix::Exact : Fix::None,
                        .Why = {Where.token(), "z of the fragment's position is raw depth"}});
  }
  return lanesOf(Id);
}

void Evaluator::emit(const Value &Output, Node Declaration, Meaning Means, std::string_view Name, Node At) {
  if (Output.Parts) {
    const Node Record = recordOf(Output.Type);
    for (const auto &[Key, Part] : *Output.Parts) {
      const std::vector<Node> Fields = Record.children(Op::Var);
      const auto Field =
          llvm::find_if(Fields, [&, Wanted = Key](Node Each) { return Each.text() == Wanted; });
      const Node Declared = Field == Fields.end() ? Declaration : *Field;
      const Builtin *Known = findBuiltin(Key, Dialect::Plain);
      const Meaning Own = Known ? Known->Means : meaningOf(Declared, true);
      emit(Part, Declared, Own == Meaning::None ? Means : Own, Record || Known ? Key : Name, At);
    }
    return;
  }
  const bool IsFragment = Plan.Start.ShaderStage == Stage::Fragment;
  if (Output.Numbers.empty() || Out[Output.Numbers[0]].Kind == TermKind::Lane)
    if (llvm::all_of(Output.Numbers, [&](TermId Id) { return Out[Id].Kind == TermKind::Lane; }))
      return;
  if (Means == Meaning::FragDepth && (IsFragment || !Declaration.tag("semantic"))) {
    sink(SinkKind::Depth, Name, Declaration ? Declaration : At, {Output.Numbers[0]});
  } else if (Means == Meaning::Position && Plan.Rasterizes && Output.Numbers.size() == 4) {
    sink(SinkKind::Position, Name, At, Output.Numbers);
  } else if (IsFragment) {
    sink(SinkKind::Colour, Name, At, Output.Numbers);
  } else {
    sink(SinkKind::Varying, Name, At, Output.Numbers);
    const bool Carries = llvm::any_of(Output.Numbers, [&](TermId Id) { return Out[Id].Carries; });
    if (Carries || Means == Meaning::Position)
      for (const std::string &Key : interfaceKeys(Declaration, Name, Means == Meaning::Position))
        Outputs[Key] = Output.Numbers;
  }
}

void Evaluator::emitGlobals(Node At) {
  for (const auto &[Name, Id] : Globals) {
    const Value Held = Variables[Id];
    const Builtin *Known = findBuiltin(Name, Info.Engine);
    const Node Declared = Held.Declaration;
    const Node Storage = Declared.parent().is(Op::Record) ? Declared.parent() : Declared;
    if (Known ? Known->Means != Meaning::FragCoord && Known->Means != Meaning::StageInput
              : Storage.tag("out") || (Storage.tag("varying") && Held.Kind != SourceKind::Varying))
      emit(Held, Declared, Known ? Known->Means : Meaning::StageOutput, Name, At);
    else if (!Known && !Declared)
      sink(SinkKind::Escape, Name, At, flatten(Held));
  }
}

Value Evaluator::bindEntryParameter(Node Parameter) {
  const bool IsReceived = Plan.Start.IsEntryPoint && !Parameter.tag("uniform") && !Parameter.tag("out");
  return {.Name = Parameter.text(),
          .Type = Parameter.detail(),
          .Declaration = Parameter,
          .Kind = IsReceived ? SourceKind::Varying : SourceKind::Parameter};
}

void Evaluator::run() {
  const Node Function = Plan.Start.Function;
  Out.Entries.push_back(Plan.Start);
  const std::vector<Node> Parameters = Function.children(Op::Param);
  for (const Node Parameter : Parameters)
    Names.emplace_back(Parameter.text(), Variables.create(bindEntryParameter(Parameter)));
  std::optional<Store::Slot> Self;
  if (Plan.Scope && Function.parent().is(Op::Record))
    Self = Variables.create({.Name = "this", .Type = Function.parent().text()});
  // The outer frame serves what is evaluated after the function has returned.
  Frames.emplace_back();
  Frames.push_back({.Function = Function, .FirstLocal = Variables.size(), .Self = Self});
  if (execute(Function.child(Op::Block)))
    executeReturn({});
  Value Result = finishFrame();
  Result.Type = Function.detail();

  const auto Leave = [&](const Value &Output, Node Declaration) {
    if (Plan.Start.IsEntryPoint)
      emit(Output, Declaration, meaningOf(Declaration, true), Declaration.text(), Function);
    else
      sink(SinkKind::Escape, Declaration.text(), Function, flatten(Output));
  };
  Leave(Result, Function);
  if (!Plan.Scope)
    return;
  for (const auto &[Index, Parameter] : llvm::enumerate(Parameters))
    if (Parameter.has(Reference))
      Leave(Variables[Names[Index].second], Parameter);
  if (!Emitted)
    emitGlobals(Function);
}

} // namespace revz
