// Decides what must change so that every sink gets the value it needs once the sources are mirrored. A
// mirrored value stays mirrored for as long as it can, and is turned back where arithmetic needs it.
#pragma once

#include "lib/values/Forms.h"

#include <map>

namespace revz {

/// What a value is needed for.
enum class Use : uint8_t {
  Arithmetic,
  Comparison,
  Reduction,
  Linearization,
  Remap,
  Bias,
  Position,
  DepthWrite,
  Unprojection,
  ShadowReference,
  Escape, ///< For code that is not in view.
};

struct Cause {
  Use Kind = Use::Arithmetic;
  TermId Consumer = 0;
  const Sink *At = nullptr;
  SourceId From = 0;
  TermId W = 0;         ///< Goes with a clip z.
  bool IsGuess = false; ///< It is depth on one path, and may be something else on this one.
  TermId Peer = 0;      ///< The mirrored value that this one must match.
};

enum class Step : uint8_t {
  None,
  FlipComparison,
  FlipExtreme,
  SwapBounds, ///< Of a clamp.
  SwapEnds,   ///< Of an interpolation by depth.
  FlipBias,
  StripRemap,
  SwapOperands, ///< Of a difference.
  Negate,
  Rewrite, ///< By algebra, into the form To.
  Keep,    ///< No edit, but a projection's terms are trusted to make up for it.
};

/// The step, and then a conversion if From and To differ.
struct Action {
  Step Core = Step::None;
  Form From = Form::Plain;
  Form To = Form::Plain;
  Cause Why;
  bool Conflicts = false; ///< The same text needs something else elsewhere.

  bool sameEdit(const Action &Other) const {
    return Core == Other.Core && From == Other.From && To == Other.To;
  }
};

struct ValuePlan {
  std::vector<Shape> Shapes;
  std::map<TermId, Action> Actions;
  /// Mirrored depth that leaves for a target or a caller, and its sink.
  std::map<TermId, const Sink *> Copies;
  /// What each group of entries would do if it were alone.
  std::map<TermId, Action> Unrestricted;
  Compromise Agreed; ///< Including that of Flow::Common.
};

/// The clip range that a position is written for, or none if its z need not move.
using PositionRanges = llvm::function_ref<std::optional<ClipRange>(const Sink &)>;

ValuePlan planMirror(const Flow &Values, const std::vector<bool> &Live, PositionRanges RangeOf);

} // namespace revz
