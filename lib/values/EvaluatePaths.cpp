#include "lib/source/Words.h"
#include "lib/values/Evaluator.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

ShaderScope::ShaderScope(const Unit &Code) {
  std::vector<Node> Pending{Code.root()};
  while (!Pending.empty()) {
    const Node Outer = Pending.back();
    Pending.pop_back();
    for (const Node Member : Outer) {
      if (Member.is(Op::Var) && (!Outer.is(Op::Record) || Outer.tag("anonymous")))
        Variables.emplace(Member.text(), Member);
      else if (Member.is(Op::Function) && Member.child(Op::Block))
        Functions[Member.text()].push_back(Member);
      else if (Member.is(Op::Record) || Member.is(Op::Alias))
        Types.emplace(Member.text(), Member);
      if (Member.is(Op::Record) || Member.is(Op::Namespace) || Member.is(Op::Block))
        Pending.push_back(Member);
    }
  }
}

Node Evaluator::recordOf(std::string_view Type) const {
  if (!Plan.Scope || Type.ends_with(']'))
    return {};
  if (baseNameOf(Type) == "ConstantBuffer")
    Type = elementOf(Type);
  const auto Found = Plan.Scope->Types.find(baseNameOf(Type));
  return Found != Plan.Scope->Types.end() && Found->second.is(Op::Record) ? Found->second : Node();
}

std::optional<Store::Slot> Evaluator::findLocal(std::string_view Name) const {
  for (size_t At = Names.size(); At > Frames.back().FirstName; --At)
    if (Names[At - 1].first == Name)
      return Names[At - 1].second;
  return std::nullopt;
}

static bool hasStorage(Node Variable, std::string_view Storage) {
  return Variable.tag(Storage) || (Variable.parent().is(Op::Record) && Variable.parent().tag(Storage));
}

Value Evaluator::shaderGlobal(std::string_view Name) {
  Value Result{.Name = Name};
  if (const Builtin *Known = findBuiltin(Name, Info.Engine)) {
    Result.Type = Known->Type;
    if (Known->Means == Meaning::StageInput || Known->Means == Meaning::FragCoord || Name == "gl_Vertex" ||
        (Name == "gl_TexCoord" && Plan.Start.ShaderStage == Stage::Fragment))
      Result.Kind = SourceKind::Varying;
    return Result;
  }
  const auto Found = Plan.Scope->Variables.find(Name);
  const Node Variable = Found == Plan.Scope->Variables.end() ? Node() : Found->second;
  if (std::optional<Value> Provided = engineGlobal(Name, Variable); Provided || !Variable)
    return Provided.value_or(Result);
  // The host may set a uniform or a specialization constant, whatever its default.
  const bool IsSettable = hasStorage(Variable, "uniform") || Variable.tag("constant_id");
  if (Variable.initializer() && !IsSettable) {
    Frames.push_back({.FirstName = Names.size()});
    Value Initial = wrap(TermKind::Define, evaluateAs(Variable.detail(), Variable.initializer()), Variable);
    Frames.pop_back();
    if (!Initial.Numbers.empty() || Initial.Parts)
      Result = std::move(Initial);
    Result.Name = Name;
  }
  Result.Type = Variable.detail();
  Result.Declaration = Variable;
  const bool IsReceived = Plan.Start.ShaderStage != Stage::Vertex && hasStorage(Variable, "varying");
  if (hasStorage(Variable, "in") || hasStorage(Variable, "attribute") || IsReceived)
    Result.Kind = SourceKind::Varying;
  return Result;
}

Value Evaluator::hostGlobal(Node Name) {
  const Node Declaration = Code.declarationOf(Name);
  if (Declaration.has(Const) && Declaration.is(Op::Var))
    if (const std::optional<double> Known = Code.constantOf(Name))
      return constant(*Known, {});
  return {.Name = Name.text(), .Type = Out.keep(Code.typeOf(Name)), .Declaration = Declaration};
}

Store::Slot Evaluator::findGlobal(Node Name) {
  if (const auto Found = Globals.find(Name.text()); Found != Globals.end())
    return Found->second;
  // The slot comes first, so that an initializer which names its own variable ends.
  const Store::Slot Id = Variables.create({.Name = Name.text()});
  Globals[Name.text()] = Id;
  Value Initial = Plan.Scope ? shaderGlobal(Name.text()) : hostGlobal(Name);
  const Store::Slot Ready = Variables.create(std::move(Initial));
  GlobalSlots.insert(Ready);
  return Globals[Name.text()] = Ready;
}

static Node fieldOf(Node Record, std::string_view Name) {
  for (const Node Field : Record)
    if (Field.is(Op::Var, Name))
      return Field;
  return {};
}

/// What a path holds, with no Read around it.
Value Evaluator::peek(Node Path) {
  if (Path.is(Op::Member))
    return Path[0].is(Op::Name, "this") && !Plan.Scope ? Variables[findGlobal(Path)]
                                                       : member(peek(Path[0]), Path.text(), Path);
  if (Path.is(Op::Index))
    return element(peek(Path[0]), Path[1], Path);
  if (Path.is(Op::Unary, "*") || Path.is(Op::Unary, "&"))
    return peek(Path[0]);
  if (!Path.is(Op::Name))
    return evaluate(Path);
  if (const std::optional<Store::Slot> Id = findLocal(Path.text()))
    return Variables[*Id];
  if (const std::optional<Store::Slot> Self = Frames.back().Self) {
    if (Path.text() == "this")
      return Variables[*Self];
    if (fieldOf(Frames.back().Function.parent(), Path.text()))
      return member(Value(Variables[*Self]), Path.text(), Path);
  }
  return Variables[findGlobal(Path)];
}

Value Evaluator::member(const Value &Object, std::string_view Field, Node At) {
  if (const Value *Known = Object.part(Field))
    return *Known;
  const Node Declared = fieldOf(recordOf(Object.Type), Field);
  if (!Declared && isSwizzle(Field) && !Object.isMatrix() && (!Object.Parts || Object.part("0"))) {
    const Lanes All = numbers(Object, At, 4);
    Lanes Picked;
    for (const char Letter : Field)
      Picked.push_back(All[std::min<size_t>(laneOf(Letter), All.size() - 1)]);
    return Value::of(std::move(Picked));
  }
  if (!Object.Numbers.empty() && Object.Name.empty())
    return unknown(At, Object.Numbers, Declared.detail());

  Value Result{.Name = Out.keep(llvm::Twine(Object.Name) + "." + Field),
               .Type = Declared.detail(),
               .Declaration = Declared ? Declared : Object.Declaration,
               .Kind = Object.Kind};
  if (Object.isMatrix()) {
    Result.Hints = Object.Hints | matrixHintsOf(Object.Name) | IsMatrix;
    if (Field.starts_with('_') && Field.size() <= 4)
      Result.Type = "float";
    Result.Numbers = Result.Type.empty() ? Lanes() : numbers(Result, At);
  } else if (const Builtin *Known = Plan.Scope ? findBuiltin(Field, Dialect::Plain) : nullptr) {
    Result.Type = Known->Type;
  } else if (!Plan.Scope && At.is(Op::Member)) {
    Result.Type = Out.keep(Code.typeOf(At));
  }
  return Result;
}

std::optional<std::string_view> Evaluator::indexKey(Node Index) {
  const Lanes Given = Index ? numbers(evaluate(Index), Index) : Lanes();
  sink(SinkKind::Plain, "index", Index, Given);
  const std::optional<double> Known = Given.size() == 1 ? Out.constant(Given[0]) : std::nullopt;
  if (!Known || *Known < 0 || *Known > 1e6)
    return std::nullopt;
  return Out.keep(llvm::Twine(static_cast<int>(*Known)));
}

static bool isTexture(std::string_view Type) {
  return !Type.ends_with(']') && mentions(baseNameOf(Type), {"texture"});
}

Value Evaluator::element(const Value &Object, Node Index, Node At) {
  const bool MayBeTexture =
      Object.Type.empty() && Object.Numbers.empty() && !Object.Parts && namesRawDepth(Object.Name);
  if (Plan.Scope && Index && (isTexture(Object.Type) || MayBeTexture))
    return fetch(Object, numbers(evaluate(Index), Index), At);

  const std::optional<std::string_view> Key = indexKey(Index);
  double Count = 0;
  const auto Any = [&](const Value &Chosen, const Value &Next) {
    return choose(unknown({}, {constant(++Count, {}).Numbers[0]}).Numbers[0], Next, Chosen, {});
  };
  if (!Object.Parts && (!Object.Numbers.empty() || shapeOf(Object.Type).isVector())) {
    if (Object.Loose)
      return unknown(At, Object.Numbers, elementOf(Object.Type));
    const Lanes All = numbers(Object, At);
    if (Key)
      return Value::of({All[std::min<size_t>(std::stoi(std::string(*Key)), All.size() - 1)]});
    Value Chosen = Value::of({All[0]});
    for (const TermId Lane : llvm::drop_begin(All))
      Chosen = Any(Chosen, Value::of({Lane}));
    return Chosen;
  }

  Value Chosen;
  if (Object.Parts)
    for (const auto &[PartKey, Part] : *Object.Parts)
      if (!Key || PartKey == *Key || PartKey == "*")
        Chosen = Chosen.Numbers.empty() && !Chosen.Parts ? Part : Any(Chosen, Part);
  if (!Chosen.Numbers.empty() || Chosen.Parts || !Chosen.Name.empty())
    return Chosen;

  // A bindless texture is known by the name of its index.
  const std::string_view Label = Key                                             ? *Key
                                 : mentions(Object.Type, {"texture", "sampler"}) ? Index.text()
                                                                                 : "";
  Value Result{.Name = Out.keep(llvm::Twine(Object.Name) + "[" + Label + "]"),
               .Type = elementOf(Object.Type),
               .Declaration = Object.Declaration,
               .Kind = Object.Kind};
  if (Object.isMatrix()) {
    static constexpr std::array<std::string_view, 5> Columns{"vec4", "float", "vec2", "vec3", "vec4"};
    Result.Type = Columns[shapeOf(Object.Type).Width];
    Result.Hints = Object.Hints | matrixHintsOf(Object.Name) | IsMatrix;
    Result.Numbers = numbers(Result, At);
  }
  return Result;
}

static Node rootOf(Node Path) {
  while (Path.is(Op::Member) || Path.is(Op::Index) || Path.is(Op::Unary))
    Path = Path[0];
  return Path;
}

bool Evaluator::isLocal(Node Target) const {
  const Node Root = rootOf(Target);
  if (!Root.is(Op::Name))
    return false;
  if (const std::optional<Store::Slot> Id = findLocal(Root.text()))
    return Plan.Scope ||
           !(Variables[*Id].Declaration.has(Pointer) || Variables[*Id].Declaration.has(Reference));
  if (!Plan.Scope)
    return false;
  const auto Found = Plan.Scope->Variables.find(Root.text());
  return Found == Plan.Scope->Variables.end() ||
         !(hasStorage(Found->second, "buffer") || Found->second.detail().starts_with("RW"));
}

void Evaluator::assign(Node Target, Value New) {
  if (!isLocal(Target)) {
    const bool IsField = Plan.Scope && Target.is(Op::Member) &&
                         (!isSwizzle(Target.text()) || !shapeOf(Code.typeOf(Target[0])).isVector());
    sink(Plan.Scope ? SinkKind::Memory : SinkKind::Escape,
         IsField ? peek(Target).Name : rootOf(Target).text(), Target, flatten(New));
    if (Plan.Scope)
      return;
  }
  update(Target, std::move(New));
}

void Evaluator::update(Node Target, Value New) {
  const auto Replace = [&](const Value &Old) {
    if (const unsigned Width = shapeOf(Old.Type).isVector() ? shapeOf(Old.Type).Width : 0;
        Width && !New.Numbers.empty())
      New.Numbers.resize(Width, New.Numbers.back());
    if (!Old.Type.empty())
      New.Type = Old.Type;
    if (New.isMatrix() && !(New.Hints & (Projects | Unprojects)))
      New.Hints |= matrixHintsOf(Target.text());
    New.Declaration = Old.Declaration;
    return New;
  };
  const bool IsOwnField = Target.is(Op::Member) && Target[0].is(Op::Name, "this") && !Plan.Scope;
  if (Target.is(Op::Name) || IsOwnField) {
    const std::optional<Store::Slot> Local = IsOwnField ? std::nullopt : findLocal(Target.text());
    const std::optional<Store::Slot> Self = Frames.back().Self;
    if (!Local && Self && fieldOf(Frames.back().Function.parent(), Target.text())) {
      Variables.write(*Self, Variables[*Self].with(Target.text(), New));
      return;
    }
    const Store::Slot Id = Local ? *Local : findGlobal(Target);
    Variables.write(Id, Replace(Variables[Id]));
    return;
  }
  if (Target.is(Op::Unary))
    return update(Target[0], std::move(New));
  if (!Target.is(Op::Member) && !Target.is(Op::Index))
    return;

  Value Object = peek(Target[0]);
  const std::string_view Key = Target.is(Op::Member) ? Target.text() : indexKey(Target[1]).value_or("*");
  const bool IsVector = !Object.isMatrix() && !Object.Parts && !recordOf(Object.Type) &&
                        (Target.is(Op::Member) ? isSwizzle(Key) : shapeOf(Object.Type).isVector());
  if (!IsVector) {
    Object.Numbers.clear();
    const Value Old =
        Target.is(Op::Member) ? member(Object, Key, Target) : Value{.Type = elementOf(Object.Type)};
    const Value *Earlier = Key == "*" ? Object.part(Key) : nullptr;
    const bool Accumulates = Earlier && !Earlier->Parts && !New.Parts;
    return update(Target[0],
                  Object.with(Key, Accumulates ? choose(unknown({}).Numbers[0], Replace(Old), *Earlier, {})
                                               : Replace(Old)));
  }
  Object.Numbers = numbers(Object, Target[0], 4);
  if (Object.Loose)
    Object.Numbers.resize(4, Object.Numbers.back());
  Object.Loose = false;
  const Lanes Given = numbers(New, Target, Key.size());
  for (size_t At = 0; At < Key.size(); ++At) {
    const auto Lane = static_cast<size_t>(Target.is(Op::Member) ? laneOf(Key[At]) : Key[At] - '0');
    if (Lane < Object.Numbers.size())
      Object.Numbers[Lane] = Given[std::min(At, Given.size() - 1)];
    else
      sink(SinkKind::Plain, "lane", Target, Given);
  }
  update(Target[0], std::move(Object));
}

} // namespace revz
