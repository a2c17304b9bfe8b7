// Between calls and the functions that they reach.
#include "lib/flow/program/Resolver.h"

#include "lib/source/Paths.h"

#include <algorithm>
#include <llvm/ADT/STLExtras.h>

namespace revz {

/// How many variables a function or lambda is followed through.
static constexpr int MaxIndirection = 4;

static bool hasBody(Node Function) { return static_cast<bool>(Function.child(Op::Block)); }

static size_t parameterIndex(Node Parameter) {
  const Nodes All = Parameter.parent().children(Op::Param);
  return std::ranges::find(All, Parameter) - All.begin();
}

/// 0 if the two cannot declare one function, 2 if their types are spelled alike, otherwise 1.
static int signatureMatch(Node A, Node B) {
  const Nodes Ours = A.children(Op::Param), Theirs = B.children(Op::Param);
  if (Ours.size() != Theirs.size())
    return 0;
  const auto TypeName = [](Node Parameter) { return baseName(Parameter.detail()); };
  return std::ranges::equal(Ours, Theirs, {}, TypeName, TypeName) ? 2 : 1;
}

static std::string_view namespaceOf(Node Function) {
  const Node Scope = Function.tag("scope");
  return baseName(Scope ? Scope.detail() : Function.enclosing(Op::Namespace).text());
}

const Nodes &Resolver::groupOf(Node Key, const NodeGroups &Groups) {
  static const Nodes None;
  const auto Found = Groups.find(Key);
  return Found == Groups.end() ? None : Found->second;
}

const Nodes &Resolver::overloadsBeside(Node Function) {
  // A thousand classes may have a method of one name, so these are sorted out once.
  const Nodes &Namesakes = declarationsNamed(Function, Function.text());
  const NodeGroups &Groups = ByOwner.get(&Namesakes, [&] {
    NodeGroups Sorted;
    for (const Node Other : Namesakes)
      if (Other.is(Op::Function))
        Sorted[ownerOf(Other)].push_back(Other);
    return Sorted;
  });
  return groupOf(ownerOf(Function), Groups);
}

const Nodes &Resolver::definitionsOf(Node Function) {
  return Definitions.get(Function, [&]() -> Nodes {
    if (hasBody(Function))
      return {Function};
    const Node Owner = ownerOf(Function);
    return bestOf(overloadsBeside(Function), [&](Node Other) {
      if (!hasBody(Other))
        return 0;
      const int Match = signatureMatch(Function, Other);
      if (Match == 0 || (!Owner && namespaceOf(Other) != namespaceOf(Function)))
        return 0;
      if (Owner || Files.includes(Other.unit(), Function.unit()))
        return Match * 2 * Visibility::Included + Visibility::Included;
      return Other.has(Static)
                 ? 0
                 : Match * 2 * Visibility::Included + sharedFolders(Function.path(), Other.path());
    });
  });
}

const Nodes &Resolver::prototypesOf(Node Function) {
  return Prototypes.get(Function, [&] {
    Nodes Found;
    if (Function.is(Op::Function))
      for (const Node Other : overloadsBeside(Function))
        if (!hasBody(Other) && std::ranges::count(definitionsOf(Other), Function))
          Found.push_back(Other);
    return Found;
  });
}

Node Resolver::defaultOf(Node Parameter) {
  if (Parameter.initializer() || !Parameter.is(Op::Param))
    return Parameter.initializer();
  const size_t Position = parameterIndex(Parameter);
  for (const Node Prototype : prototypesOf(Parameter.parent()))
    if (const Node Default = Prototype.children(Op::Param)[Position].initializer())
      return Default;
  return {};
}

Node Resolver::argumentFor(Node Call, Node Parameter) {
  const Node Argument = Call[parameterIndex(Parameter) + (Call.is(Op::Call) ? 1 : 0)];
  return Argument ? Argument : defaultOf(Parameter);
}

/// 0 if the arguments cannot be passed, and more the better their types agree.
int Resolver::fitness(Node Function, const Nodes &Arguments) {
  const Nodes Parameters = Function.children(Op::Param);
  if (Arguments.size() > Parameters.size() ||
      (Arguments.size() < Parameters.size() && !defaultOf(Parameters[Arguments.size()])))
    return 0;
  int Points = 4 * static_cast<int>(Arguments.size()) + 1;
  for (size_t At = 0; At < Arguments.size(); ++At) {
    const ResolvedType &Wanted = typeOf(Parameters[At]);
    if (Arguments[At].is(Op::List)) {
      Points -= isNumberType(Wanted.Spelling) ? 2 : 0;
      continue;
    }
    const ResolvedType &Given = typeOf(Arguments[At]);
    if (Given.Spelling.empty() || Given.Spelling == Foreign)
      continue;
    if (baseName(Given.Spelling) == baseName(Wanted.Spelling))
      Points += 2;
    else if (Given.Declaration && llvm::is_contained(ancestorsOf(Given.Declaration), Wanted.Declaration))
      Points += 1;
    else if (isNumberType(Given.Spelling) != isNumberType(Wanted.Spelling))
      Points -= 2;
  }
  return Points;
}

Nodes Resolver::candidatesFor(Node Call) {
  if (Call.is(Op::Call) && Call.text() == "emplace_back") {
    const Node Element = elementOf(typeOf(Call[0])).Declaration;
    return lookUpMember(Element, Element.text(), Want::Value);
  }
  if (Call.is(Op::Call) && !meaningsOf(Call).empty())
    return meaningsOf(Call);
  if (!Call.is(Op::List) && !(Call.is(Op::Call) && Call[0].is(Op::Empty)))
    return {};
  const Node Record = typeOf(Call).Declaration;
  return Record.is(Op::Record) ? lookUpMember(Record, Record.text(), Want::Value) : Nodes();
}

const Nodes &Resolver::overloadsOf(Node Call) {
  return Overloads.get(Call, [&] {
    const auto Unheard = ReadLog::pause();
    Nodes Candidates = candidatesFor(Call);
    std::erase_if(Candidates, [](Node Candidate) { return !Candidate.is(Op::Function); });
    const Nodes Arguments = argumentsOf(Call);
    if (Candidates.size() == 1 && Candidates[0].children(Op::Param).size() == Arguments.size())
      return Candidates;
    return bestOf(Candidates, [&](Node Candidate) { return fitness(Candidate, Arguments); });
  });
}

Nodes Resolver::overridesOf(Node Method, Node Record) {
  if (!Record || Method.has(Static))
    return {};
  const Nodes &Namesakes = declarationsNamed(Method, Method.text());
  const NodeGroups &Overrides = ByBase.get(&Namesakes, [&] {
    NodeGroups Groups;
    for (const Node Other : Namesakes)
      if (Other.is(Op::Function) && hasBody(Other))
        for (const Node Base : ancestorsOf(ownerOf(Other)))
          Groups[Base].push_back(Other);
    return Groups;
  });
  Nodes Found;
  std::ranges::copy_if(groupOf(Record, Overrides), std::back_inserter(Found),
                       [&](Node Other) { return signatureMatch(Method, Other) == 2; });
  return Found;
}

Nodes Resolver::functionsHeldBy(Node Expression, int Depth) {
  Expression = withoutCasts(Expression.is(Op::Unary) ? Expression[0] : Expression);
  if (Expression.is(Op::Lambda))
    return {Expression};
  Nodes Found;
  if (Depth > MaxIndirection || (Expression.is(Op::Call) && Depth > 0))
    return Found;
  for (const Node Meant : meaningsOf(Expression)) {
    if (Meant.is(Op::Function))
      merge(Found, definitionsOf(Meant));
    else
      for (const Node Value : Nodes(valuesOf(canonical(Meant))))
        merge(Found, functionsHeldBy(Value, Depth + 1));
  }
  return Found;
}

const Nodes &Resolver::calleesOf(Node Call) {
  return Callees.get(Call, [&] {
    if (Call.is(Op::Call, ""))
      return functionsHeldBy(Call[0], 1);
    if (Call.is(Op::Call) && !meaningsOf(Call).empty() && !meaningsOf(Call)[0].is(Op::Function))
      return functionsHeldBy(Call, 0);
    Nodes Found;
    for (const Node Function : overloadsOf(Call)) {
      merge(Found, definitionsOf(Function));
      if (!ownerOf(Function) || !Call.is(Op::Call) || !baseName(Call.detail()).empty())
        continue;
      const Node Receiver =
          Call[0].is(Op::Empty) ? ownerOf(Call.enclosing(Op::Function)) : typeOf(Call[0]).Declaration;
      merge(Found, overridesOf(Function, Receiver));
    }
    return Found;
  });
}

void Resolver::collectCallsThrough(Node Expression, int Depth, Nodes &Calls) {
  while (Expression.parent().is(Op::Unary) ||
         (Expression.parent() && withoutCasts(Expression.parent()) == Expression))
    Expression = Expression.parent();
  if (Expression.parent().is(Op::Call, ""))
    Calls.push_back(Expression.parent());
  if (Depth >= MaxIndirection)
    return;
  const auto Heard = ReadLog::resume();
  for (const Node Holder : destinationsOf(Expression)) {
    if (!isLocal(Holder))
      ReadLog::note(Lookup::Occurrence, Holder.text());
    for (const Node Use :
         isLocal(Holder) ? Holder.unit().named(Holder.text()) : namedNear(Holder, Holder.text())) {
      if (Use.is(Op::Call))
        Calls.push_back(Use);
      else if (declarationOf(Use) == Holder)
        collectCallsThrough(Use, Depth + 1, Calls);
    }
  }
}

/// The calls that spell a function's name, or go through a variable that holds something of that name.
Nodes Resolver::callsByNameOf(Node Function) {
  Nodes Calls;
  for (const Node Use : namedNear(Function, Function.text())) {
    if (Use.is(Op::Call))
      Calls.push_back(Use);
    else if (Use.is(Op::Name) && !declarationOf(Use))
      collectCallsThrough(Use, 0, Calls);
  }
  return Calls;
}

/// The calls of one name are sorted out once for all the functions that have it. Null while that is under
/// way.
const Resolver::NodeGroups *Resolver::hostCallsByCallee(Node Function) {
  return ByCallee
      .get(Function.text(),
           [&] {
             auto Groups = std::make_unique<NodeGroups>();
             for (const Node Call : callsByNameOf(Function))
               for (const Node Callee : calleesOf(Call))
                 (*Groups)[Callee].push_back(Call);
             return Groups;
           })
      .get();
}

Nodes Resolver::findCallers(Node Function, const Nodes &Bodies) {
  Nodes Calls;
  if (Function.is(Op::Lambda)) {
    collectCallsThrough(Function, 0, Calls);
  } else if (Function.text() == ownerOf(Function).text() && !Function.unit().isShader()) {
    Calls = constructionsOf(Function.text());
  } else if (const NodeGroups *Groups = Function.unit().isShader() ? nullptr : hostCallsByCallee(Function)) {
    for (const Node Body : Bodies)
      llvm::append_range(Calls, groupOf(Body, *Groups));
  } else {
    Calls = callsByNameOf(Function);
  }
  std::erase_if(Calls, [&](Node Call) {
    return std::ranges::find_first_of(calleesOf(Call), Bodies) == calleesOf(Call).end();
  });
  std::ranges::sort(Calls);
  Calls.erase(std::unique(Calls.begin(), Calls.end()), Calls.end());
  return Calls;
}

const Nodes &Resolver::callersOf(Node Function) {
  return Callers.get(Function, [&] {
    if (!Function.is(Op::Function) && !Function.is(Op::Lambda))
      return Nodes();
    const Nodes Bodies = Function.is(Op::Function) ? definitionsOf(Function) : Nodes{Function};
    for (const Node Body : Bodies)
      noteUsesOf(Body);
    return sift([&] { return findCallers(Function, Bodies); });
  });
}

} // namespace revz
