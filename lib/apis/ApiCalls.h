// Finds what the API tables describe in a project's host code.
#pragma once

#include "lib/apis/Tables.h"
#include "lib/flow/Program.h"
#include "lib/flow/program/Memo.h"

namespace revz {

/// A value that code hands to an API in some role.
struct ApiValue {
  Node Value; ///< Null for an omitted argument, which has the slot's default.
  Node Place; ///< The Call, List, Designator or assigned Member.
  const ApiTable *Table = nullptr;
  const Signature *Shape = nullptr;
  const Slot *Part = nullptr;
  /// Says what to do if the value can be neither followed nor edited.
  std::string_view Obstacle;
};

class ApiCalls {
public:
  ApiCalls(const Program &Code, const std::string &ConfigText);
  ApiCalls(const ApiCalls &) = delete;

  /// The tables that apply to this project.
  const std::vector<ApiTable> &tables() const { return Tables; }
  const std::vector<ApiValue> &withRole(std::string_view Role);
  /// The Calls, and Lists for a constructor, that fit a signature. Pair argumentsOf with its slots.
  const std::vector<Node> &callsOf(const ApiTable &Table, const Signature &Shape);
  /// The last argument of such a call. Where a key among the others says what that is and comes from a
  /// wrapper's callers, it is their arguments instead.
  std::vector<ApiValue> lastArgumentOf(const ApiTable &Table, const Signature &Shape, Node Call) const;
  /// The Lists and Calls that build one of the table's structs.
  const std::vector<Node> &constructionsOf(const ApiTable &Table, const Signature &Struct);
  /// The struct of this table that an expression or declaration has as its type, or null.
  const Signature *structOf(const ApiTable &Table, Node Object);
  /// The role of the API field that a Member or getter reads, or of a described function's Param.
  std::string_view roleHeldBy(Node Value);
  /// The table's entry for a Name or Call, or null.
  const MirroredName *mirrorOf(Node Name) const;
  /// Whether an expression, or a value that reaches it, holds one of these names or literals.
  bool mentionsAny(Node Expression, const std::vector<std::string> &Names) const;

private:
  bool isNamed(const ApiTable &Table, std::string_view Name, std::string_view Spelling,
               Node Declaration) const;
  bool isCallTo(const ApiTable &Table, const Signature &Shape, std::string_view Name, Node Call) const;
  bool fits(const Signature &Shape, Node Call) const;
  const Signature *owningStruct(const ApiTable &Table, Node Object, std::string_view Field);
  const Signature *structOfField(const ApiTable &Table, Node Object, std::string_view Field);
  const Signature *structOfList(const ApiTable &Table, Node List);
  const Signature *deduceStruct(const ApiTable &Table, Node Object);
  std::vector<ApiValue> valuesOf(const ApiTable &Table, const Signature &Shape, const Slot &Part);
  void addKeyed(ApiValue Found, const Slot &Key, Node Chosen, int Depth, std::vector<ApiValue> &Values) const;
  std::vector<ApiValue> writesOf(const ApiTable &Table, const Signature &Struct, const Slot &Field);

  const Program &Code;
  std::vector<ApiTable> Tables;
  std::unordered_multimap<std::string_view, const MirroredName *> Mirrors;
  Memo<std::string, std::vector<ApiValue>> Roles;
  Memo<const Signature *, std::vector<Node>> Matches;
};

/// `depthFunc` gives `setDepthFunc`.
std::string setterOf(std::string_view Field);

} // namespace revz
