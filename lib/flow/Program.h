#pragma once

#include "lib/flow/Graph.h"

#include <memory>

namespace revz {

class Resolver;

/// Resolves names across units, on demand. Names in a shader resolve within its unit. Where several
/// declarations fit, the one that the file includes wins, then the one in the nearest folder.
/// Answers are cached, so one Program serves one thread. A null node gets an empty answer.
class Program {
public:
  /// Names are indexed when the first is looked up, or else at once on another thread.
  explicit Program(std::span<const Unit> Units, bool IndexesAhead = false);
  /// For another thread: it shares the index of names, and none of the answers.
  Program(const Program &Other);
  ~Program();

  std::span<const Unit> units() const { return Units; }
  /// The nodes of host units whose text is Name.
  const std::vector<Node> &named(std::string_view Name) const;
  /// The nodes of host units whose type or qualifier holds the identifier Name.
  const std::vector<Node> &typed(std::string_view Name) const;
  /// Whether either would find something, without collecting it.
  bool occurs(std::string_view Name) const;
  /// Whether the two are one file, or From includes To, directly or not.
  bool includes(const Unit &From, const Unit &To) const;

  /// The Var, Param or Enumerator that a Name, Member or Designator means. Null if not in the project.
  Node declarationOf(Node Use) const;
  const std::vector<Node> &usesOf(Node Declaration) const;
  /// The expressions that give a Var or Param its value: initializer, `=` assignments, arguments, and for
  /// a field its elements in lists. A default argument counts if some call omits it, or none is known.
  const std::vector<Node> &valuesOf(Node Declaration) const;
  /// The uses that may change it otherwise: `+=`, `++`, `&x`, or an argument for a mutable reference.
  std::vector<Node> changesOf(Node Declaration) const;
  /// The Vars and Params that have this very expression among their values.
  std::vector<Node> destinationsOf(Node Expression) const;
  /// Whether a field or function carries all sorts of values, as a vector's `x` or a store's `getInt` does.
  /// What comes out of it in one place has nothing to do with most of what goes in.
  bool isGeneralPurpose(Node Declaration) const;

  /// The Functions with a body, or Lambdas, that a Call may reach. A List reaches a constructor.
  const std::vector<Node> &calleesOf(Node Call) const;
  /// Calls, and for a constructor Lists too: read their arguments with argumentFor or argumentsOf.
  const std::vector<Node> &callersOf(Node Function) const;
  /// What a Call or List passes for a Param of its callee: the argument, else the default, else null.
  Node argumentFor(Node Call, Node Parameter) const;
  /// A Param's default value, which may stand in a prototype.
  Node defaultOf(Node Parameter) const;
  /// The bodiless declarations of a Function.
  const std::vector<Node> &prototypesOf(Node Function) const;
  /// The Record that a method or field belongs to.
  Node ownerOf(Node Member) const;

  /// The type of an expression or declaration, through aliases, `auto` and smart pointers, or empty.
  std::string typeOf(Node Expression) const;
  /// The project's Record or Enum for that type.
  Node recordOf(Node Expression) const;
  /// The Lists and Calls that build a value of the type with this unqualified name.
  const std::vector<Node> &constructionsOf(std::string_view Type) const;

  /// The lookups whose answers hold this node, as Lookup::Use and Lookup::Construction.
  std::vector<Fact> lookupsFinding(Node Code) const;

  /// The one value that an expression can have, through constants, arithmetic, getters and arguments.
  std::optional<double> constantOf(Node Expression) const;

private:
  std::span<const Unit> Units;
  std::unique_ptr<Resolver> Known;
};

} // namespace revz
