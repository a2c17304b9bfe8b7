#pragma once

#include "lib/flow/Syntax.h"
#include "lib/flow/program/NameIndex.h"
#include "lib/flow/program/Visibility.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>

namespace revz {

using Nodes = std::vector<Node>;

/// The spelling for a type that is not known, but is known not to be one of the project's.
inline constexpr const char *Foreign = "(foreign)";

struct ResolvedType {
  std::string Spelling;
  Node Context;     ///< Where the spelling is to be looked up.
  Node Declaration; ///< The project's Record or Enum.
};

/// The work behind Program, which documents the public methods.
class Resolver {
public:
  Resolver(std::span<const Unit> Units, std::launch Indexing)
      : Units(Units), Index(Units, Indexing), Files(Units) {}
  Resolver(const Resolver &Other) : Units(Other.Units), Index(Other.Index), Files(Other.Files) {}

  std::span<const Unit> Units;
  NameIndex Index;
  Visibility Files;
  Memo<Node, bool> GeneralPurpose; ///< See Program::isGeneralPurpose.

  // Scopes.cpp
  Node declarationOf(Node Use);
  Node ownerOf(Node Member);

  // Types.cpp
  const ResolvedType &typeOf(Node Expression);

  // Calls.cpp
  const Nodes &calleesOf(Node Call);
  const Nodes &callersOf(Node Function);
  const Nodes &prototypesOf(Node Function);
  Node argumentFor(Node Call, Node Parameter);
  Node defaultOf(Node Parameter);

  // Values.cpp
  const Nodes &usesOf(Node Declaration);
  const Nodes &valuesOf(Node Declaration);
  Nodes changesOf(Node Declaration);
  Nodes destinationsOf(Node Expression);

  // Constructions.cpp
  /// With a Home, lists are sought only in that file and in what it includes.
  const Nodes &constructionsOf(std::string_view Name, const Unit *Home = nullptr);

  // Lookups.cpp
  std::vector<Fact> lookupsFinding(Node Code);

  // Constants.cpp
  std::optional<double> constantOf(Node Expression);

private:
  enum class Want : uint8_t { Value, Type };
  using NodeGroups = std::unordered_map<Node, Nodes>;
  static const Nodes &groupOf(Node Key, const NodeGroups &Groups);

  // Scopes.cpp
  /// The nodes with this text in a shader's unit, or else in all host units.
  Nodes namedNear(Node Place, std::string_view Name);
  /// The variables, enumerators, functions and types that a Name, Member, Designator or Call may mean.
  const Nodes &meaningsOf(Node Use);
  Nodes lookUp(Node Place, std::string_view Name, std::string_view Qualifier, Want Kind);
  Nodes lookUpOutward(Node Place, std::string_view Name, Want Kind);
  Nodes lookUpGlobal(Node Place, std::string_view Name, std::string_view Qualifier, Want Kind);
  Nodes lookUpMember(Node Record, std::string_view Name, Want Kind, int Depth = 0);
  Nodes lookUpOn(const ResolvedType &Object, Node Use);
  bool namesType(Node Place, std::string_view Name);
  const Nodes &declarationsNamed(Node Place, std::string_view Name);
  /// The one node that stands for a declaration which is repeated, by `extern` or in the arms of an #if.
  Node canonical(Node Declaration);
  Node firstDeclarationOf(Node Global);
  const Nodes &basesOf(Node Record);
  Nodes ancestorsOf(Node Record);

  // Types.cpp
  ResolvedType resolve(std::string_view Spelling, Node Context, int Depth = 0);
  ResolvedType elementOf(const ResolvedType &Container);
  ResolvedType computeType(Node Expression);
  ResolvedType declaredType(Node Declaration);
  ResolvedType callType(Node Call);
  ResolvedType constructedType(Node Call);
  ResolvedType expectedType(Node List);
  ResolvedType typeOfElement(Node Element);
  Node fieldFilledBy(Node Element);

  // Calls.cpp
  /// The declarations, with or without a body, that fit a Call or List best.
  const Nodes &overloadsOf(Node Call);
  Nodes candidatesFor(Node Call);
  int fitness(Node Function, const Nodes &Arguments);
  /// The functions that have the name and the owner of this one.
  const Nodes &overloadsBeside(Node Function);
  const Nodes &definitionsOf(Node Function);
  Nodes overridesOf(Node Method, Node Record);
  Nodes functionsHeldBy(Node Expression, int Depth);
  Nodes callsByNameOf(Node Function);
  const NodeGroups *hostCallsByCallee(Node Function);
  Nodes findCallers(Node Function, const Nodes &Bodies);
  void collectCallsThrough(Node Expression, int Depth, Nodes &Calls);

  // Values.cpp
  const Nodes &namesakesOfLocal(Node Local);
  const NodeGroups *hostUsesByDeclaration(std::string_view Name);
  Nodes findUses(Node Declaration);
  Nodes parameterValues(Node Parameter);
  Nodes positionalValues(Node Field);

  // Constructions.cpp
  /// The names of the type of a list, or of what `emplace_back` makes.
  llvm::SmallVector<std::string_view, 2> typesBuiltBy(Node Builder);
  const llvm::StringMap<Nodes> &listsIn(const Unit &Host);
  Nodes findConstructions(std::string_view Name, const Unit *Home);

  // Constants.cpp
  struct Frame;
  std::optional<double> evaluate(Node Expression, const Frame *Caller);
  std::optional<double> evaluateVariable(Node Declaration, const Frame *Caller);
  std::optional<double> evaluateEnumerator(Node Enumerator);
  std::optional<double> evaluateBinary(Node Expression, const Frame *Caller);
  std::optional<double> evaluateCall(Node Call, const Frame *Caller);
  std::optional<double> commonValue(const Nodes &Choices, const Frame *Caller);

  std::unordered_map<const Unit *, std::unordered_map<std::string_view, NodeGroups>> ByFunction;
  Memo<std::string_view, std::unique_ptr<NodeGroups>> ByDeclaration, ByCallee;
  Memo<const Nodes *, NodeGroups> ByOwner, ByBase; ///< The functions in each list of namesakes.
  Memo<const Unit *, llvm::StringMap<Nodes>> ListsByType;
  std::unordered_map<const Unit *, Memo<std::string, Nodes>> Constructions;
  Memo<std::string, bool> TypeNames;
  std::unordered_map<const Unit *, Memo<std::string, Nodes>> Declarations; ///< Per shader; null for the host.
  Memo<Node, Nodes> Meanings, Bases, Overloads, Callees, Callers, Definitions, Prototypes, Uses, Values;
  Memo<Node, Node> Canonicals, Owners;
  Memo<Node, ResolvedType> Types;
  Memo<Node, std::optional<double>> Constants;
  int Nesting = 0; ///< Of evaluate and typeOf, which follow chains as long as the input likes.
  static constexpr int MaxNesting = 200;
};

/// The candidates with the highest score above zero.
Nodes bestOf(const Nodes &Candidates, llvm::function_ref<int(Node)> Score);
/// Whether a record has a constructor with parameters, so that braces do not fill its fields.
bool takesArguments(Node Record);
/// For a record with no name, that of the variable or alias that is declared with it.
std::string_view typeNameOf(Node Record);
/// Runs Find, which sifts candidates from all over the project, and logs only what it returns as read.
Nodes sift(llvm::function_ref<Nodes()> Find);
/// Logs that the uses of a declaration are wanted.
void noteUsesOf(Node Declaration);
/// Appends what is not there yet.
void merge(Nodes &Into, const Nodes &More);

} // namespace revz
