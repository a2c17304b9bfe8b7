#pragma once

#include "lib/values/Carriers.h"

#include <map>
#include <set>

namespace revz {

/// Decides which sources hold depth or a clip position, from how they are made and used.
class Evidence {
public:
  /// With ExpectsZeroToOne, a remap of projected z is taken for one that was written for -1..1, whatever
  /// the API.
  Evidence(Flow &Values, const std::vector<bool> &Live, const Program &Code, const Links &Linked,
           bool ExpectsZeroToOne)
      : Values(Values), Live(Live), Code(Code), Linked(Linked), ExpectsZeroToOne(ExpectsZeroToOne) {}
  void weigh();

private:
  Source &sourceOf(TermId Lane) { return Values.Sources[Values[Lane].From]; }
  static std::pair<std::string_view, std::string_view> resourceKey(const Source &From);
  bool isLive(const Source &From, unsigned Lanes = 15) const;
  bool mayBeDepth(TermId Lane) const;
  bool isClipZ(TermId Lane) const;
  bool addresses(const Source &Texture, SourceId Position) const;
  bool isCalledDepth(TermId Id, const Carrier &Origin) const;
  static void record(Source &From, Fix Trust, Node At, std::string_view Why);
  void markDepth(TermId Lane, Fix Trust, Node At, std::string_view Why);
  void markClip(const Carrier &Z, Fix Trust, Node At, std::string_view Why);
  void markDepthOfClip(const Carrier &Z, Node At, std::string_view Why);

  void fromBindings();
  std::optional<bool> isFilledFromProjection(const Source &Uniform);
  void fromProjectionTerms();
  void fromQuotient(TermId Id);
  void fromSink(const Sink &Use);
  void fromDivide(TermId Id);
  void fromUnprojection(Source &Matrix);
  void fromComparison(TermId Id);
  void fromCoefficients(TermId Id);
  void fromLinearization(TermId Id);
  void fromCopies();
  void fromPyramids();
  void fromNames();
  void doubtDistances();
  void excludeIfLengthOfRay(TermId Product);
  bool steersItsOwnLookup(const Source &Texture) const;
  void shareBetweenUses();
  void shareBetweenContexts();
  void shareBetweenProducts();

  Flow &Values;
  const std::vector<bool> &Live;
  const Program &Code;
  const Links &Linked;
  bool ExpectsZeroToOne;
  std::map<Span, std::optional<bool>> FilledFromProjection;
  std::vector<std::pair<TermId, TermId>> ComparedLanes; ///< A texel, and what it is compared with.
  std::set<SourceId> Divided;
  std::set<SourceId> Excluded; ///< Known to hold something else.
};

} // namespace revz
