#pragma once

#include "lib/values/Mirror.h"

#include <llvm/ADT/BitVector.h>
#include <set>

namespace revz {

/// A piece of source text, whatever the context that it is evaluated in.
using Place = std::tuple<std::string_view, uint32_t, uint32_t, uint8_t, TermKind>;
Place placeOf(const Term &Evaluated);

/// What earlier passes have ruled out.
struct Restrictions {
  std::set<Place> Unpromotable; ///< Values that must be stored as they are.
  llvm::BitVector Isolated;     ///< For each term, whether it is a parameter of an isolated function.
};

/// A definition that holds another form than its value has by nature.
struct StoredForm {
  Form Held;
  Cause Why;
};
using StoredForms = std::map<TermId, StoredForm>;

/// One pass from the sinks to the sources, which tells each term what form is wanted of it.
class Demands {
public:
  Demands(const Flow &Values, const std::vector<bool> &Live, const Restrictions &Limits, StoredForms &Stored,
          ValuePlan &Plan)
      : Values(Values), Live(Live), Limits(Limits), Stored(Stored), Plan(Plan), Wants(Values.size()),
        Causes(1) {}

  /// Forgets what was wanted of these terms.
  void restart(llvm::ArrayRef<TermId> Terms);
  void start(const Sink &Use, std::optional<ClipRange> PositionRange);
  /// Call for each term, last first.
  void settle(TermId Id);
  bool isReached(TermId Id) const { return Wants[Id].Forms != 0; }
  bool isRead(TermId Id) const { return Wants[Id].Votes != 0; }
  /// Whether a variable now stores another form, so that shapes are out of date.
  bool storedFormsChanged() const { return Changed; }

private:
  /// Beside a bit for each Form.
  using Bits = uint16_t;
  enum Leeway : Bits { AsStored = 1 << 7, AnySign = 1 << 8, AsWritten = 1 << 9 };
  struct Want {
    Bits Forms = 0;
    Bits Votes = 0; ///< The forms that reads of a variable would like it to hold.
    uint32_t Why = 0;
  };

  Form natural(TermId Id) const { return Plan.Shapes[Id].Natural; }
  void demandBits(TermId Id, Bits Wanted, const Cause &Why);
  void demand(TermId Id, Form Wanted, const Cause &Why = {});
  void demandOperands(TermId Id, const Cause &Why);
  void demandClipZ(TermId Z, TermId W, ClipRange Range, Cause Why);
  void vote(TermId Id, Bits Forms, const Cause &Why);
  void act(TermId Id, Step Core, Form From, Form To, Cause Why);
  void convert(TermId Id, Form Wanted, const Cause &Why);

  void settleDefine(TermId Id, Bits Forced, const Cause &Why);
  bool isPromotable(TermId Define, const Cause &Why) const;

  void settleChoice(TermId Id, Bits Forced, Cause Why);
  void settleSource(TermId Id);
  void settleComparison(TermId Id);
  void settleSelection(TermId Id, Form Wanted, const Cause &Why);
  void settleArithmetic(TermId Id, Form Wanted, bool IgnoresSign, const Cause &Why);
  bool settlePattern(TermId Id, const Cause &Why);
  bool settleLaneOffset(TermId Id, size_t Side, Form Wanted, const Cause &Why, const Cause &OffsetWhy);
  bool settleRatioOfDifferences(TermId Id);
  void demandLeaves(TermId Id, const Cause &Why);
  bool allLanes(TermId Id, llvm::function_ref<bool(TermId)> Test) const;

  const Flow &Values;
  const std::vector<bool> &Live;
  const Restrictions &Limits;
  StoredForms &Stored;
  ValuePlan &Plan;
  std::vector<Want> Wants;
  std::vector<Cause> Causes;
  bool Changed = false;
};

} // namespace revz
