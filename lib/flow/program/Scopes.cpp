// From a name to its declarations.
#include "lib/flow/program/Resolver.h"
#include "lib/source/Paths.h"
#include "lib/source/Words.h"

#include <algorithm>

namespace revz {

static constexpr int MaxBaseDepth = 16;

Nodes bestOf(const Nodes &Candidates, llvm::function_ref<int(Node)> Score) {
  Nodes Best;
  int Highest = 1;
  for (const Node Candidate : Candidates) {
    const int Points = Score(Candidate);
    if (Points > Highest)
      Best.clear();
    if (Points >= Highest)
      Best.push_back(Candidate);
    Highest = std::max(Highest, Points);
  }
  return Best;
}

void merge(Nodes &Into, const Nodes &More) {
  for (const Node Item : More)
    if (Item && std::ranges::find(Into, Item) == Into.end())
      Into.push_back(Item);
}

static bool declaresType(Node Candidate) {
  return Candidate.is(Op::Record) || Candidate.is(Op::Enum) || Candidate.is(Op::Alias);
}

static bool declaresValue(Node Candidate) {
  return Candidate.is(Op::Var) || Candidate.is(Op::Param) || Candidate.is(Op::Enumerator) ||
         Candidate.is(Op::Function);
}

/// The scope in which a declaration's name is visible.
static Node scopeOf(Node Declaration) {
  if (Declaration.is(Op::Enumerator))
    return Declaration.parent().parent();
  const Node Record = recordAround(Declaration);
  return Record.tag("block") ? Record.parent() : Record ? Record : Declaration.parent();
}

/// How many of the namespaces around a declaration are also around Place, less those that are not.
static int namespaceAffinity(Node Place, Node Declaration) {
  int Affinity = 0;
  for (Node Theirs = Declaration.enclosing(Op::Namespace); Theirs; Theirs = Theirs.enclosing(Op::Namespace)) {
    bool Shared = Theirs.text().empty() ||
                  Place.enclosing(Op::Function).tag("scope").detail().starts_with(Theirs.text());
    for (Node Ours = Place.enclosing(Op::Namespace); Ours && !Shared; Ours = Ours.enclosing(Op::Namespace))
      Shared = Ours.text() == Theirs.text();
    Affinity += Shared && !Theirs.text().empty() ? 1 : Shared ? 0 : -1;
  }
  return std::clamp(Affinity, -4, 4);
}

static bool isInNamespace(Node Declaration, std::string_view Name) {
  for (Node Outer = Declaration.enclosing(Op::Namespace); Outer; Outer = Outer.enclosing(Op::Namespace))
    if (baseName(Outer.text()) == Name)
      return true;
  return baseName(Declaration.tag("scope").detail()) == Name;
}

Nodes Resolver::namedNear(Node Place, std::string_view Name) {
  return Place.unit().isShader() ? Place.unit().named(Name) : Index.named(Name);
}

const Nodes &Resolver::declarationsNamed(Node Place, std::string_view Name) {
  return Declarations[Place.unit().isShader() ? &Place.unit() : nullptr].get(std::string(Name), [&] {
    ReadLog::note(Lookup::Declaration, Name, Place.unit().isShader() ? Place.unit().path() : "");
    const auto Unheard = ReadLog::pause();
    Nodes Found = namedNear(Place, Name);
    std::erase_if(Found, [](Node Candidate) {
      return !(declaresValue(Candidate) || declaresType(Candidate)) || isLocal(Candidate);
    });
    return Found;
  });
}

/// Most types are a library's, and then no scope needs searching.
bool Resolver::namesType(Node Place, std::string_view Name) {
  return Place.unit().isShader() || TypeNames.get(std::string(Name), [&] {
    ReadLog::note(Lookup::Declaration, Name);
    return std::ranges::any_of(Index.named(Name), declaresType);
  });
}

Node Resolver::ownerOf(Node Member) {
  if (const Node Record = recordAround(Member))
    return Record;
  const std::string_view Scope = Member.tag("scope").detail();
  if (Scope.empty())
    return {};
  return Owners.get(Member, [&] { return resolve(Scope, Member.tag("scope")).Declaration; });
}

const Nodes &Resolver::basesOf(Node Record) {
  return Bases.get(Record, [&] {
    Nodes Found;
    for (const Node Base : Record.children(Op::Tag)) {
      if (Base.text() != "base")
        continue;
      merge(Found, {resolve(Base.detail(), Record).Declaration});
      // In `struct A : Inherit<B, A>`, the template passes B on as a base.
      if (const auto Arguments = templateArguments(Base.detail());
          Arguments.size() > 1 && baseName(Arguments[1]) == Record.text())
        merge(Found, {resolve(Arguments[0], Record).Declaration});
    }
    std::erase(Found, Record);
    return Found;
  });
}

Nodes Resolver::ancestorsOf(Node Record) {
  Nodes Found = basesOf(Record);
  for (size_t Next = 0; Next < Found.size(); ++Next)
    merge(Found, basesOf(Found[Next]));
  return Found;
}

static void collectMembers(Node Scope, std::string_view Name, bool (*Declares)(Node), Nodes &Found) {
  for (const Node Member : Scope) {
    if (Member.text() == Name && Declares(Member))
      Found.push_back(Member);
    else if (Member.is(Op::Enum) ||
             (Member.is(Op::Record, "") && recordAround(Member.child(Op::Var)) != Member))
      collectMembers(Member, Name, Declares, Found);
  }
}

Nodes Resolver::lookUpMember(Node Record, std::string_view Name, Want Kind, int Depth) {
  if (!Record)
    return {};
  ReadLog::note(Lookup::Declaration, Name, Record.unit().path());
  const auto Unheard = ReadLog::pause();
  Nodes Found;
  collectMembers(Record, Name, Kind == Want::Type ? declaresType : declaresValue, Found);
  for (const Node Base : basesOf(Record))
    if (Found.empty() && Depth < MaxBaseDepth)
      Found = lookUpMember(Base, Name, Kind, Depth + 1);
  return Found;
}

/// The last declaration of Name among the children of Scope that come before Inner.
static Node declaredBefore(Node Scope, Node Inner, std::string_view Name, bool (*Declares)(Node)) {
  Node Found;
  for (const Node Child : Scope) {
    if (Child == Inner)
      break;
    if (Declares(Child) && Child.text() == Name)
      Found = Child;
    else if (Child.is(Op::Enum) || (Child.is(Op::Block) && Scope.is(Op::Loop)))
      if (const Node Nested = declaredBefore(Child, {}, Name, Declares))
        Found = Nested;
  }
  return Found;
}

/// Whether Place is the target of a constructor's initializer, where a field hides a parameter.
static bool isInitializedMember(Node Place) {
  const Node Value = assignedTo(Place);
  const Node Function = Place.parent().parent().parent();
  return Value.is(Op::List) && Function.is(Op::Function) &&
         Place.data().Whole.End + 2 >= Value.data().Whole.Begin &&
         (Function.text() == Function.parent().text() ||
          Function.text() == baseName(Function.tag("scope").detail()));
}

Nodes Resolver::lookUpOutward(Node Place, std::string_view Name, Want Kind) {
  const bool SkipsLocals = isInitializedMember(Place);
  for (Node Inner = Place, Scope = Place.parent(); Scope; Inner = Scope, Scope = Scope.parent()) {
    Node Record = Scope.is(Op::Record) ? Scope : Node();
    const bool HoldsLocals = Scope.is(Op::Function) || Scope.is(Op::Lambda) || Scope.is(Op::Enum) ||
                             (Scope.op() >= Op::Block && Scope.op() <= Op::Switch);
    if (HoldsLocals && !SkipsLocals)
      if (const Node Local =
              declaredBefore(Scope, Inner, Name, Kind == Want::Type ? declaresType : declaresValue);
          Local && !Local.is(Op::Function) && !Local.tag("extern"))
        return {Local};
    if (Scope.tag("scope") && !Inner.is(Op::Tag))
      Record = ownerOf(Scope);
    for (; Record; Record = Scope.is(Op::Record) ? Node() : recordAround(Record))
      if (Nodes Members = lookUpMember(Record, Name, Kind); !Members.empty())
        return Members;
  }
  return {};
}

/// `struct A;` or `typedef struct A A;`
static bool isHollow(Node Declaration) {
  return Declaration.is(Op::Alias) ? baseName(Declaration.detail()) == Declaration.text()
                                   : declaresType(Declaration) && Declaration.size() == 0;
}

Nodes Resolver::lookUpGlobal(Node Place, std::string_view Name, std::string_view Qualifier, Want Kind) {
  const auto Score = [&](Node Candidate) {
    const Node Scope = scopeOf(Candidate);
    if (declaresType(Candidate) != (Kind == Want::Type) || !(Scope.is(Op::File) || Scope.is(Op::Namespace)) ||
        (!Qualifier.empty() && !isInNamespace(Candidate, baseName(Qualifier))) || ownerOf(Candidate))
      return 0;
    int Closeness = Files.closeness(Place.unit(), Candidate.unit());
    if (Closeness == 0)
      return Candidate.is(Op::Function) && !Candidate.has(Static) &&
                     Place.unit().info().Lang == Language::C && !Place.unit().isShader()
                 ? 1
                 : 0;
    // All visible overloads compete, and a definition beats a forward declaration.
    if (Candidate.is(Op::Function))
      Closeness = std::min(Closeness, Visibility::Included);
    const int Tier = isHollow(Candidate) ? 1 : Closeness < Visibility::Included ? 2 : 3;
    return (Tier * 10 + namespaceAffinity(Place, Candidate)) * 4 * Visibility::Included + Closeness;
  };
  // Each of a thousand samples may have a class of one name. A definition in view outranks all the others.
  const Nodes &Candidates = declarationsNamed(Place, Name);
  const Nodes InView = bestOf(Files.includedBy(Place.unit(), Candidates), Score);
  return InView.empty() || isHollow(InView[0]) ? bestOf(Candidates, Score) : InView;
}

Nodes Resolver::lookUp(Node Place, std::string_view Name, std::string_view Qualifier, Want Kind) {
  const auto Unheard = ReadLog::pause();
  Qualifier = Qualifier.substr(0, Qualifier.find('<'));
  if (Name.empty() || (Kind == Want::Type && !namesType(Place, Name)))
    return {};
  if (baseName(Qualifier).empty()) {
    Nodes Found = lookUpOutward(Place, Name, Kind);
    return Found.empty() ? lookUpGlobal(Place, Name, {}, Kind) : Found;
  }
  if (declarationsNamed(Place, Name).empty() && Kind == Want::Type)
    return {};
  if (const Node Scope = resolve(Qualifier, Place).Declaration)
    if (Nodes Members = lookUpMember(Scope, Name, Kind); !Members.empty())
      return Members;
  return lookUpGlobal(Place, Name, Qualifier, Kind);
}

Nodes Resolver::lookUpOn(const ResolvedType &Object, Node Use) {
  if (Nodes Members = lookUpMember(Object.Declaration, Use.text(), Want::Value); !Members.empty())
    return Members;
  // Any template may be a smart pointer.
  if (const auto Arguments = templateArguments(Object.Spelling); !Arguments.empty())
    return lookUpMember(resolve(Arguments[0], Object.Context).Declaration, Use.text(), Want::Value);
  // With no type to go by, only a telling name that one class alone declares will do.
  const bool IsUntyped = Object.Spelling.size() <= 1 && !Object.Declaration;
  if (!IsUntyped || wordsOf(Use.text()).size() < 2)
    return {};
  Nodes Members = bestOf(declarationsNamed(Use, Use.text()), [&](Node Candidate) {
    const bool Fits =
        recordAround(Candidate) && declaresValue(Candidate) && Candidate.is(Op::Function) == Use.is(Op::Call);
    return Fits ? std::min(Files.closeness(Use.unit(), Candidate.unit()), Visibility::Included) : 0;
  });
  const auto IsElsewhere = [&](Node Member) { return ownerOf(Member) != ownerOf(Members[0]); };
  return std::ranges::any_of(Members, IsElsewhere) ? Nodes() : Members;
}

const Nodes &Resolver::meaningsOf(Node Use) {
  return Meanings.get(Use, [&]() -> Nodes {
    if (Use.is(Op::Designator))
      return lookUpOn(typeOf(Use.parent()), Use);
    if (Use.is(Op::Member) || (Use.is(Op::Call) && !Use[0].is(Op::Empty)))
      return lookUpOn(typeOf(Use[0]), Use);
    if (Use.is(Op::Name) || Use.is(Op::Call))
      return lookUp(Use, Use.text(), Use.detail(), Want::Value);
    return {};
  });
}

Node Resolver::declarationOf(Node Use) {
  if (Use.is(Op::Call))
    return {};
  const Nodes &Found = meaningsOf(Use);
  return Found.empty() || Found[0].is(Op::Function) ? Node() : canonical(Found[0]);
}

Node Resolver::firstDeclarationOf(Node Global) {
  if (Global.tag("scope"))
    if (const Nodes Members = lookUpMember(ownerOf(Global), Global.text(), Want::Value); !Members.empty())
      return Members[0];
  const bool IsExtern = static_cast<bool>(Global.tag("extern"));
  if (Global.has(Static) || (IsExtern && Files.isHeader(Global.unit()) && !Global.unit().isShader()))
    return Global;
  const std::string_view Space = Global.tag("scope") ? baseName(Global.tag("scope").detail())
                                                     : baseName(Global.enclosing(Op::Namespace).text());
  const Nodes &Namesakes = declarationsNamed(Global, Global.text());
  const Nodes Found =
      bestOf(IsExtern ? Namesakes : Files.includedBy(Global.unit(), Namesakes), [&](Node Other) {
        if (!Other.is(Op::Var) || Other.has(Static) || recordAround(Other) ||
            baseName(Other.enclosing(Op::Namespace).text()) != Space)
          return 0;
        if (Other.tag("extern"))
          return Files.isHeader(Other.unit()) && Files.includes(Global.unit(), Other.unit())
                     ? Visibility::Included
                     : 0;
        return IsExtern ? 1 + sharedFolders(Global.path(), Other.path()) : 0;
      });
  return Found.empty() ? Global : Found[0];
}

Node Resolver::canonical(Node Declaration) {
  if (!Declaration.is(Op::Var))
    return Declaration;
  const Node Known = Canonicals.get(Declaration, [&] {
    if (!isLocal(Declaration))
      ReadLog::note(Lookup::Declaration, Declaration.text(), Declaration.unit().path());
    const auto Unheard = ReadLog::pause();
    // The arms of an #if may each declare it.
    if (Declaration.unit().root().child(Op::Branch))
      for (const Node Twin : Declaration.parent())
        if (Twin.is(Op::Var, Declaration.text()) && Twin.id() < Declaration.id() &&
            Twin.tag("scope").detail() == Declaration.tag("scope").detail())
          return canonical(Twin);
    if (isLocal(Declaration) || recordAround(Declaration))
      return Declaration;
    const Node First = firstDeclarationOf(Declaration);
    return First == Declaration ? First : canonical(First);
  });
  return Known ? Known : Declaration;
}

} // namespace revz
