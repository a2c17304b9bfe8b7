// Between variables and the expressions that are stored in them.
#include "lib/flow/program/Resolver.h"
#include "lib/source/Words.h"

#include <algorithm>
#include <utility>

namespace revz {

/// The nodes that are spelled like a local, in its function.
const Nodes &Resolver::namesakesOfLocal(Node Local) {
  const auto [Entry, IsNew] = ByFunction[&Local.unit()].try_emplace(Local.text());
  if (IsNew)
    for (const Node Use : Local.unit().named(Local.text()))
      Entry->second[Use.enclosing(Op::Function)].push_back(Use);
  return Entry->second[Local.enclosing(Op::Function)];
}

/// Hundreds of records may have a field of one name, so that name's uses are sorted out once for them all.
/// Null while that is under way.
const Resolver::NodeGroups *Resolver::hostUsesByDeclaration(std::string_view Name) {
  return ByDeclaration
      .get(Name,
           [&] {
             auto Groups = std::make_unique<NodeGroups>();
             for (const Node Use : Index.named(Name))
               (*Groups)[declarationOf(Use)].push_back(Use);
             return Groups;
           })
      .get();
}

Nodes Resolver::findUses(Node Declaration) {
  const Unit &Home = Declaration.unit();
  const bool StaysInFile = !Files.isHeader(Home) && (recordAround(Declaration) || Declaration.has(Static));
  Nodes Found;
  const auto Collect = [&](const Nodes &Namesakes) {
    const Unit *Last = nullptr;
    bool InView = true;
    for (const Node Use : Namesakes) {
      if (StaysInFile && std::exchange(Last, &Use.unit()) != &Use.unit())
        InView = Files.includes(Home, Use.unit());
      if (InView && declarationOf(Use) == Declaration)
        Found.push_back(Use);
    }
  };
  if (isLocal(Declaration) && Declaration.enclosing(Op::Function))
    Collect(namesakesOfLocal(Declaration));
  else if (isLocal(Declaration) || Home.isShader())
    Collect(Home.named(Declaration.text()));
  else if (const NodeGroups *Groups = StaysInFile ? nullptr : hostUsesByDeclaration(Declaration.text());
           !Groups)
    Collect(Index.named(Declaration.text()));
  else if (const auto Own = Groups->find(Declaration); Own != Groups->end())
    return Own->second;
  return Found;
}

const Nodes &Resolver::usesOf(Node Declaration) {
  Declaration = canonical(Declaration);
  return Uses.get(Declaration, [&] { return Declaration ? findUses(Declaration) : Nodes(); });
}

/// `T x(a)` and `T x{a}` store a, unless T has fields or elements.
static Node storedValue(Node Value, const ResolvedType &Target) {
  const bool IsCompound =
      Target.Declaration.is(Op::Record) || Target.Spelling.ends_with(']') || Target.Spelling.ends_with('>');
  const bool IsScalar =
      isNumberType(Target.Spelling) || Target.Declaration.is(Op::Enum) || Target.Spelling == "bool";
  return Value.is(Op::List) && Value.size() == 1 && IsScalar && !IsCompound ? Value[0] : Value;
}

Nodes Resolver::parameterValues(Node Parameter) {
  Nodes Found;
  const Node Default = defaultOf(Parameter);
  const Nodes &Calls = callersOf(Parameter.parent());
  bool UsesDefault = Calls.empty();
  for (const Node Call : Calls) {
    if (const Node Argument = argumentFor(Call, Parameter); Argument != Default)
      Found.push_back(Argument);
    else
      UsesDefault = true;
  }
  if (UsesDefault)
    Found.push_back(Default);
  return Found;
}

Nodes Resolver::positionalValues(Node Field) {
  Nodes Found;
  const Node Record = recordAround(Field);
  if (!Record || Field.unit().isShader() || takesArguments(Record))
    return Found;
  const Node Name = Record.text().empty() ? Record.parent()[Record.indexInParent() + 1] : Record;
  Nodes Lists;
  if (Name.is(Op::Var))
    collectListsStoredIn(Name, "", Lists);
  const Nodes Fields = fieldsOf(Record);
  const size_t Position = std::ranges::find(Fields, Field) - Fields.begin();
  for (const Node List : Name.is(Op::Var) ? Lists : constructionsOf(Name.text()))
    if (const Node Element = List[Position + (List.is(Op::Call) ? 1 : 0)];
        Element && fieldFilledBy(Element) == Field)
      Found.push_back(Element);
  return Found;
}

const Nodes &Resolver::valuesOf(Node Declaration) {
  Declaration = canonical(Declaration);
  return Values.get(Declaration, [&] {
    Nodes Found = Declaration.is(Op::Param) ? parameterValues(Declaration) : Nodes{Declaration.initializer()};
    if (Declaration.is(Op::Var)) {
      for (const Node Other : isLocal(Declaration) ? Declaration.parent().children(Op::Var)
                                                   : declarationsNamed(Declaration, Declaration.text()))
        if (Other != Declaration && Other.is(Op::Var, Declaration.text()) && Other.initializer() &&
            canonical(Other) == Declaration)
          Found.push_back(Other.initializer());
      std::ranges::copy(positionalValues(Declaration), std::back_inserter(Found));
    }
    const bool IsFixed = Declaration.has(Const) && !Declaration.has(Pointer) &&
                         (Declaration.has(Static) || !recordAround(Declaration));
    for (const Node Use : IsFixed ? Nodes() : usesOf(Declaration))
      Found.push_back(Use.is(Op::Designator) ? Use[0] : assignedTo(Use));
    std::erase(Found, Node());
    for (Node &Value : Found)
      if (Value.is(Op::List))
        Value = storedValue(Value, typeOf(Declaration));
    return Found;
  });
}

Nodes Resolver::changesOf(Node Declaration) {
  const auto IsMutableReference = [](Node Target) { return Target.has(Reference) && !Target.has(Const); };
  Nodes Found = usesOf(Declaration);
  std::erase_if(Found, [&](Node Use) {
    const Node Parent = Use.parent();
    if (Parent.is(Op::Assign) && Parent[0] == Use)
      return Parent.text() == "=";
    if (Parent.is(Op::Unary))
      return Declaration.has(Const) || !isOneOf(Parent.text(), {"&", "++", "--"});
    if (Parent.is(Op::Binary, ">>") && Parent[1] == Use) // Read from a stream.
      return !Parent.parent().is(Op::Block) && !Parent.parent().is(Op::Binary, ">>");
    return Declaration.has(Const) || std::ranges::none_of(destinationsOf(Use), IsMutableReference);
  });
  return Found;
}

Nodes Resolver::destinationsOf(Node Expression) {
  Nodes Found;
  const Node Parent = Expression.parent();
  if (Parent.is(Op::Var)) {
    merge(Found, {canonical(Parent)});
  } else if (Parent.is(Op::Param)) {
    const size_t Position = Parent.indexInParent() - Parent.parent().children(Op::Tag).size();
    for (const Node Body :
         Parent.parent().is(Op::Lambda) ? Nodes{Parent.parent()} : definitionsOf(Parent.parent()))
      merge(Found, {Body.children(Op::Param)[Position]});
  } else if (Parent.is(Op::Designator)) {
    merge(Found, {declarationOf(Parent)});
  } else if (Parent.is(Op::Assign, "=") && Parent[1] == Expression) {
    merge(Found, {declarationOf(Parent[0])});
  } else if (Parent.is(Op::List) && storedValue(Parent, typeOf(Parent)) == Expression) {
    return destinationsOf(Parent);
  } else if (const std::optional<size_t> Position = positionOf(Expression)) {
    for (const Node Callee : calleesOf(Parent))
      if (const Nodes Parameters = Callee.children(Op::Param); *Position < Parameters.size())
        merge(Found, {Parameters[*Position]});
    if (Found.empty() && (Parent.is(Op::List) || Parent.has(Braced)))
      merge(Found, {fieldFilledBy(Expression)});
  }
  return Found;
}

void Resolver::collectLists(Node Value, std::string_view Name, Nodes &Lists) {
  if (Value.is(Op::Select) || Value.is(Op::Cast) || Value.is(Op::Unary)) {
    for (const Node Operand : Value)
      collectLists(Operand, Name, Lists);
  } else if (Value.is(Op::List) || Value.has(Braced)) {
    const ResolvedType &Built = typeOf(Value);
    if (Built.Spelling.ends_with(']') || !elementType(Built.Spelling).empty())
      for (const Node Element : Value)
        collectLists(Element, Name, Lists);
    else if (baseName(Built.Spelling) == Name || (Built.Declaration && Built.Declaration.text() == Name))
      Lists.push_back(Value);
  }
}

/// Whether collectLists could find anything in Value.
static bool holdsList(Node Value) {
  if (Value.is(Op::Select) || Value.is(Op::Cast) || Value.is(Op::Unary))
    for (const Node Operand : Value)
      if (holdsList(Operand))
        return true;
  return Value.is(Op::List) || Value.has(Braced);
}

/// Answered from the spelling of the calls, which spares resolving the callers of most functions.
bool Resolver::mayBePassedList(Node Function) {
  if (!Function.is(Op::Function) || Function.unit().isShader() || Function.text() == ownerOf(Function).text())
    return true;
  return PassedLists.get(Function.text(), [&] {
    return std::ranges::any_of(Index.named(Function.text()), [&](Node Use) {
      bool Holds = Use.is(Op::Name) && !declarationOf(Use);
      for (const Node Part : Use)
        Holds |= Use.is(Op::Call) ? holdsList(Part) : Part.is(Op::Param) && holdsList(Part.initializer());
      return Holds;
    });
  });
}

void Resolver::collectListsStoredIn(Node Declaration, std::string_view Name, Nodes &Lists) {
  const bool OnlyAssigned = Declaration.is(Op::Param) && !mayBePassedList(Declaration.parent());
  for (const Node Value : OnlyAssigned ? Nodes() : valuesOf(Declaration))
    collectLists(Value, Name, Lists);
  if (OnlyAssigned && Declaration.has(Const) && !Declaration.has(Pointer))
    return;
  for (Node Use : usesOf(Declaration)) {
    if (OnlyAssigned)
      collectLists(assignedTo(Use), Name, Lists);
    while ((Use.parent().is(Op::Index) && Use.parent()[0] == Use) || Use.parent().is(Op::Unary, "*")) {
      Use = Use.parent();
      collectLists(assignedTo(Use), Name, Lists);
    }
    const Node Call = Use.parent();
    if (Call.is(Op::Call, "emplace_back") && Call[0] == Use)
      Lists.push_back(Call);
    else if (Call.is(Op::Call) && Call[0] == Use)
      collectLists(Call.argument(0), Name, Lists);
  }
}

const Nodes &Resolver::constructionsOf(std::string_view Name) {
  return Constructions.get(std::string(Name), [&] {
    Nodes Found;
    for (const Node Use : Index.named(Name)) {
      if (Use.is(Op::Call) && Use[0].is(Op::Empty))
        Found.push_back(Use);
      else if (Use.is(Op::Name) && assignedTo(Use).is(Op::List))
        Found.push_back(assignedTo(Use));
    }
    for (const Node User : Index.typed(Name)) {
      if (User.is(Op::Alias) && User.text() != Name && baseName(User.detail()) == Name)
        std::ranges::copy(Nodes(constructionsOf(User.text())), std::back_inserter(Found));
      else if (User.is(Op::Var) || User.is(Op::Param))
        collectListsStoredIn(User, Name, Found);
      else if (User.is(Op::Call) && meaningsOf(User).empty() && baseName(typeOf(User).Spelling) == Name)
        Found.push_back(User);
      else
        for (const Node Value : User.is(Op::Function) ? returnsOf(User) : Nodes{User})
          collectLists(Value, Name, Found);
    }
    std::ranges::sort(Found);
    Found.erase(std::unique(Found.begin(), Found.end()), Found.end());
    return Found;
  });
}

} // namespace revz
