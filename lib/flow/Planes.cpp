#include "lib/flow/Planes.h"

#include "lib/links/Access.h"
#include "lib/source/Words.h"

#include <algorithm>
#include <unordered_set>

namespace revz {

static constexpr int MaxHops = 6;

Plane planeNamed(std::string_view Name) {
  // This is asked of every value that is read, and nearly all are neither.
  if (Name.size() != 2 && !mentions(Name, {"near", "far", "hither", "yon"}))
    return Plane::Unknown;
  const bool Near = hasWord(Name, {"near", "znear", "nearz", "nearplane", "nearclip", "clipnear", "hither"});
  const bool Far = hasWord(Name, {"far", "zfar", "farz", "farplane", "farclip", "clipfar", "yon"});
  if (Near != Far)
    return Near ? Plane::Near : Plane::Far;
  if (isOneOf(Name, {"zn", "nz"}))
    return Plane::Near;
  return isOneOf(Name, {"zf", "fz"}) ? Plane::Far : Plane::Unknown;
}

static Plane opposite(Plane Which) {
  if (Which == Plane::Unknown)
    return Which;
  return Which == Plane::Near ? Plane::Far : Plane::Near;
}

/// The expressions that hand their value to this one unchanged.
static std::vector<Node> handingOn(const Program &Code, Node Expression) {
  if (Expression.is(Op::Cast) || (Expression.is(Op::List) && Expression.size() == 1))
    return {Expression[0]};
  if (Expression.is(Op::Select))
    return {Expression[1], Expression[2]};
  if (Expression.is(Op::Var) || Expression.is(Op::Param))
    return Code.valuesOf(Expression);
  if (Expression.is(Op::Name) || Expression.is(Op::Member)) {
    const Node Declaration = Code.declarationOf(Expression);
    return Declaration ? Code.valuesOf(Declaration) : std::vector<Node>();
  }
  if (!Expression.is(Op::Call))
    return {};
  if (Expression.argumentCount() == 1 && isOneOf(Expression.text(), {"float", "double"}))
    return {Expression.argument(0)};
  std::vector<Node> Results;
  if (Expression.argumentCount() == 0)
    for (const Node Getter : Code.calleesOf(Expression))
      if (const Node Result = Getter.child(Op::Block).child(Op::Return))
        Results.push_back(Result[0]);
  return Results;
}

static Plane planeOf(const Program &Code, Node Expression, std::unordered_set<Node> &Seen, int Hops) {
  if (Hops > MaxHops || !Seen.insert(Expression).second)
    return Plane::Unknown;
  std::vector<Node> Sources = handingOn(Code, Expression);
  if (Expression.is(Op::Binary, "*"))
    Sources = {Expression[0], Expression[1]};
  bool Near = false, Far = false;
  for (const Node Source : Sources) {
    const Plane Given = planeOf(Code, Source, Seen, Hops + 1);
    Near |= Given == Plane::Near;
    Far |= Given == Plane::Far;
  }
  if (Near != Far)
    return Near ? Plane::Near : Plane::Far;
  return Expression.is(Op::String) ? Plane::Unknown : planeNamed(Expression.text());
}

Plane planeOf(const Program &Code, Node Expression) {
  std::unordered_set<Node> Seen;
  return planeOf(Code, Expression, Seen, 0);
}

std::vector<double> constantsReaching(const Program &Code, Node Expression) {
  std::vector<double> Constants;
  std::unordered_set<Node> Seen{Expression};
  std::vector<Node> Wave{Expression};
  for (int Hops = 0; Hops <= MaxHops; ++Hops) {
    std::vector<Node> Next;
    for (const Node Each : Wave) {
      if (const std::optional<double> Value = Code.constantOf(Each)) {
        Constants.push_back(*Value);
        continue;
      }
      for (const Node Source : handingOn(Code, Each))
        if (Seen.insert(Source).second)
          Next.push_back(Source);
    }
    Wave = std::move(Next);
  }
  std::ranges::sort(Constants);
  return Constants;
}

/// Weaker than planeOf: the ends of a range, as in `(min.z, max.z)`, `(-r, r)` and `(0.1f, range)`.
static Plane endOfRange(const Program &Code, Node Expression, Node Other) {
  if (Expression.is(Op::Unary, "-") && Other.is(Op::Unary, "-"))
    return opposite(endOfRange(Code, Expression[0], Other[0]));
  if (const std::optional<double> Value = Code.constantOf(Expression))
    return *Value <= 1 ? Plane::Near : Plane::Unknown;
  if (Expression.is(Op::Unary, "-") && Expression[0].op() == Other.op() &&
      Expression[0].text() == Other.text())
    return Plane::Near;
  if (Expression.is(Op::Binary))
    return Plane::Unknown;
  const auto Named = [&](std::initializer_list<std::string_view> Words) {
    return findIn(Expression, [&](Node Part) { return hasWord(Part.text(), Words); });
  };
  if (Named({"min", "zmin", "minz", "n"}))
    return Plane::Near;
  return Named({"max", "zmax", "maxz", "f"}) ? Plane::Far : Plane::Unknown;
}

static Polarity orderOf(Plane AsNear, Plane AsFar) {
  if (AsNear == AsFar)
    return Polarity::Unknown;
  return AsNear == Plane::Near || AsFar == Plane::Far ? Polarity::Forward : Polarity::Reversed;
}

PlaneOrder orderOfPlanes(const Program &Code, Node AsNear, Node AsFar) {
  std::vector<double> Nears = constantsReaching(Code, AsNear), Fars = constantsReaching(Code, AsFar);
  // A value on both sides is a placeholder, as in `float n = 0, f = 0`.
  const auto IsOnBothSides = [Nears, Fars](double Value) {
    return std::ranges::binary_search(Nears, Value) && std::ranges::binary_search(Fars, Value);
  };
  std::erase_if(Nears, IsOnBothSides);
  std::erase_if(Fars, IsOnBothSides);
  const auto Differ = [&] { return !Nears.empty() && !Fars.empty(); };
  const Polarity ByName = orderOf(planeOf(Code, AsNear), planeOf(Code, AsFar));
  // A lone zero is more often a variable's start than its value.
  const bool MayBeUnset = Differ() && ((Nears.back() == 0 && !Code.constantOf(AsNear)) ||
                                       (Fars.back() == 0 && !Code.constantOf(AsFar)));
  if (Differ() && !(MayBeUnset && ByName != Polarity::Unknown)) {
    if (Nears.back() < Fars.front())
      return {Polarity::Forward, true};
    if (Fars.back() < Nears.front())
      return {Polarity::Reversed, true};
  }
  if (ByName != Polarity::Unknown)
    return {ByName};
  return {orderOf(endOfRange(Code, AsNear, AsFar), endOfRange(Code, AsFar, AsNear))};
}

} // namespace revz
