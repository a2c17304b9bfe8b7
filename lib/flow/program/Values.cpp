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
  else
    return groupOf(Declaration, *Groups);
  return Found;
}

const Nodes &Resolver::usesOf(Node Declaration) {
  Declaration = canonical(Declaration);
  return Uses.get(Declaration, [&] {
    if (!Declaration)
      return Nodes();
    noteUsesOf(Declaration);
    return sift([&] { return findUses(Declaration); });
  });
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
  const Nodes Fields = fieldsOf(Record);
  const size_t Position = std::ranges::find(Fields, Field) - Fields.begin();
  for (const Node List :
       constructionsOf(typeNameOf(Record), Files.isHeader(Record.unit()) ? nullptr : &Record.unit()))
    if (const Node Element = List[Position + (List.is(Op::Call) ? 1 : 0)];
        Element && fieldFilledBy(Element) == Field)
      Found.push_back(Element);
  return Found;
}

const Nodes &Resolver::valuesOf(Node Declaration) {
  Declaration = canonical(Declaration);
  return Values.get(Declaration, [&] {
    const auto Heard = ReadLog::resume();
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

} // namespace revz
