#pragma once

#include "lib/links/Access.h"
#include "lib/values/Algebra.h"
#include "lib/values/Mirror.h"

namespace revz {

struct Spelling {
  std::vector<Edit> Edits;
  Fix Confidence = Fix::Exact;
  std::string Obstacle; ///< Why it is not exact.
  bool ChangesResult = false;
};

inline Rational oldValue(const Rational &Held, Form In, const Rational &W) {
  return (Held - W * Rational::number(offsetOf(In))) * Rational::number(1 / slopeOf(In));
}

inline Rational newValue(const Rational &Old, Form In, const Rational &W) {
  return Old * Rational::number(slopeOf(In)) + W * Rational::number(offsetOf(In));
}

/// Turns the actions of a plan into edits, in the words of the code around them.
class Speller {
public:
  Speller(const Flow &Values, const std::vector<bool> &Live, const ValuePlan &Plan, const Program &Code,
          const Links &Linked, Sources &Files, bool InfiniteFar, bool SpacesMayDiffer)
      : Values(Values), Live(Live), Plan(Plan), Code(Code), Linked(Linked), Files(Files),
        InfiniteFar(InfiniteFar), SpacesMayDiffer(SpacesMayDiffer) {}

  Spelling spell(TermId Id) const;

private:
  /// The action needs text that revz cannot write. Thrown and caught within spell.
  struct Unspellable {
    std::string Why;
  };

  Node exact(Node Expression) const;
  Node exactOrigin(TermId Id) const { return exact(Values[Id].Origin); }
  const Action *actionOf(TermId Id) const;
  bool isSameInAllLanes(TermId Id) const;
  bool isSimple(Node Expression) const;
  Phrase component(Node Vector, unsigned First, unsigned Count = 1) const;
  std::string vectorType(Node Expression, unsigned Width) const;
  Edit swapArguments(Node First, Node Second) const;

  std::optional<Phrase> spellStep(TermId Id, const Action &Planned, Spelling &Out) const;
  void flipComparison(TermId Id, Spelling &Out) const;
  void flipExtreme(TermId Id, Spelling &Out) const;
  void flipBias(TermId Id, Spelling &Out) const;
  std::optional<Edit> removeLine(Node Statement) const;
  bool dropAlias(Node Variable, Node Original, Spelling &Out) const;
  void stripRemap(TermId Id, Spelling &Out) const;
  void neutralizeConstants(TermId Id, Spelling &Out) const;
  void rewrite(TermId Id, const Action &Planned, Spelling &Out) const;
  bool rewriteOnHost(TermId Id, Spelling &Out) const;
  void wrapLeaf(TermId Leaf, const Action &Planned, Spelling &Out) const;

  Rational readW(Algebra &Reader, TermId Id, const Action &Planned) const;
  Phrase converted(TermId Id, const Action &Planned, const Phrase &Old,
                   std::optional<Phrase> W = std::nullopt) const;
  bool isFarPlane(TermId Id, const Action &Planned) const;
  void convertConstant(TermId Id, const Action &Planned, Spelling &Out) const;
  bool allUsesAgree(TermId Id, const Action &Planned) const;
  void convertLane(TermId Id, const Action &Planned, Spelling &Out) const;
  void convertWhole(Node Expression, const Phrase &New, Spelling &Out) const;

  const Flow &Values;
  const std::vector<bool> &Live;
  const ValuePlan &Plan;
  const Program &Code;
  const Links &Linked;
  Sources &Files;
  bool InfiniteFar;
  bool SpacesMayDiffer;
};

} // namespace revz
