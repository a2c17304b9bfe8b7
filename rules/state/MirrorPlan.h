#pragma once

#include "rules/ProjectApis.h"

#include <unordered_set>

namespace revz {

/// What a value is, which decides how it is mirrored.
enum class Quantity : uint8_t {
  Comparison, ///< Less and greater change places.
  Depth,      ///< 1 - x
  Bias,       ///< -x
  Border,     ///< White and black change places.
  Mode,       ///< Minimum and maximum change places.
};

/// An expression to mirror.
struct Cut {
  Node Value;
  const ApiValue *Sink = nullptr;
  std::vector<Node> Path;   ///< From Value to the sink's expression.
  bool IsFlipped = false;   ///< A translation on the way turns it round.
  bool IsAmbiguous = false; ///< It reaches the API both as it is and turned round.
};

/// Chooses where to mirror the values that reach some sinks, so that every path from an origin to a sink is
/// cut exactly once and no path to anything else is. Cuts lie at the origins, unless a variable or function
/// on the way also serves something else: then they lie at its uses.
class MirrorPlan {
public:
  MirrorPlan(Analysis &Run, Quantity Kind, std::vector<ApiValue> Sinks);
  MirrorPlan(const MirrorPlan &) = delete;

  const std::vector<Cut> &cuts() const { return Cuts; }
  /// Whether a node's value goes to a sink, or to a stencil or alpha test.
  bool accountsFor(Node Value) const { return Traced.contains(Value) || NotDepth.contains(Value); }
  Space spaceOf(const Cut &Place) const;
  /// The comparisons that a variable which is mirrored is tested against.
  std::vector<Node> comparedConstants() const;
  /// Whether every expansion of the macro that spells this cut is a cut too, in the same space.
  bool ownsSpelling(const Cut &Place) const;

private:
  struct Edge {
    Node To;
    bool Flips = false;
  };
  struct Visit {
    Node From;
    const ApiValue *Sink = nullptr;
    bool Seen[2] = {}; ///< As it is, and turned round.
    bool IsCut = false;
  };
  using Edges = std::vector<Edge>;

  /// None where the value is made. Empty where it needs no mirroring.
  const std::optional<Edges> &edgesFrom(Node Value);
  std::optional<Edges> comparisonEdges(Node Value) const;
  bool isReadBack(Node Value) const;
  void findNotDepth();
  void traverse();
  bool sharesArgumentWithOverload(Node Parameter) const;
  bool isShared(Node Declaration);
  bool servesBothSpaces(Node Declaration) const;
  bool sharesArgumentWithBlocked(Node Parameter) const;
  bool isHarmless(Node Use) const;
  Space spaceOf(Node Value, const ApiValue &Sink) const;
  void collectCuts();

  Analysis &Run;
  const Program &Code;
  Quantity Kind;
  std::vector<ApiValue> Sinks;
  Memo<Node, std::optional<Edges>> KnownEdges;
  std::unordered_set<Node> Obstructed, NotDepth, Blocked, Traced;
  std::unordered_map<Node, Visit> Visits;
  std::vector<Node> Order;
  std::vector<Cut> Cuts;
};

/// The values that the tables give any of these roles, without omitted arguments.
std::vector<ApiValue> sinksOf(Analysis &Run, std::initializer_list<std::string_view> Roles);

} // namespace revz
