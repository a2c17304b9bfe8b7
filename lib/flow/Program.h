#pragma once

#include "lib/flow/Graph.h"

#include <memory>

namespace revz {

/// Resolves names across units, on demand. Names in a shader resolve within its unit.
class Program {
public:
  explicit Program(std::span<const Unit> Units);
  ~Program();

  std::span<const Unit> units() const { return Units; }
  /// The nodes of host units whose text is Name.
  const std::vector<Node> &named(std::string_view Name) const;

  /// The Var, Param or Enumerator that a Name, Member or Designator means. Null if not in the project.
  Node declarationOf(Node Use) const;
  const std::vector<Node> &usesOf(Node Declaration) const;
  /// The expressions that give a Var or Param its value: initializer, assignments, arguments.
  const std::vector<Node> &valuesOf(Node Declaration) const;
  /// The Functions with a body, or Lambdas, that a Call may reach.
  const std::vector<Node> &calleesOf(Node Call) const;
  const std::vector<Node> &callersOf(Node Function) const;
  /// The type of an expression or declaration, through aliases, `auto` and smart pointers, or empty.
  std::string typeOf(Node Expression) const;
  /// The one value that an expression can have, through constants, arithmetic, getters and arguments.
  std::optional<double> constantOf(Node Expression) const;

private:
  struct Index;

  std::span<const Unit> Units;
  std::unique_ptr<Index> Known;
};

} // namespace revz
