#pragma once

#include "lib/values/Flow.h"

namespace revz {

/// How a value differs in the migrated program: it becomes slope * old + offset * w.
enum class Form : uint8_t {
  Plain,    ///< It is the same.
  Depth,    ///< 1 - d
  Ndc,      ///< (1 - z) / 2, from -1..1
  Clip,     ///< w - z
  ClipGl,   ///< (w - z) / 2, from -w..w
  Offset,   ///< -k: what is added to a depth or a clip z.
  OffsetGl, ///< -k / 2
};

constexpr bool isHalved(Form Of) { return Of == Form::Ndc || Of == Form::ClipGl || Of == Form::OffsetGl; }
constexpr bool isOffset(Form Of) { return Of == Form::Offset || Of == Form::OffsetGl; }
constexpr bool hasW(Form Of) { return Of == Form::Clip || Of == Form::ClipGl; }
constexpr double slopeOf(Form Of) { return Of == Form::Plain ? 1 : isHalved(Of) ? -0.5 : -1; }
constexpr double offsetOf(Form Of) { return Of == Form::Plain || isOffset(Of) ? 0 : -slopeOf(Of); }
constexpr Form formOf(bool WithW, bool Halved) {
  return WithW ? (Halved ? Form::ClipGl : Form::Clip) : (Halved ? Form::Ndc : Form::Depth);
}

enum class Pattern : uint8_t {
  None,
  Divide,  ///< Between clip space and depth, by w.
  Bias,    ///< A depth plus or minus something plain.
  Remap,   ///< Between -1..1 and 0..1.
  Average, ///< Of depths.
  Blend,   ///< Of whole clip positions, whose w goes along.
  Absorb,  ///< Depth meets the projection's own terms, which change with it.
};

/// What a term becomes if it is edited as little as possible, and how it depends on mirrored values within
/// its own expression. Those values are its leaves.
struct Shape {
  Form Natural = Form::Plain;
  Pattern Matches = Pattern::None;
  uint8_t Leaves = 0; ///< 2 stands for more.
  bool IsLinear = true;
  bool IsNumeric = false; ///< It is Slope times its leaves, plus Offset; a w counts as 1.
  bool UsesW = false;
  bool Adapts = false; ///< It is made of a projection's depth terms.
  bool IsAbsorbed = false;
  TermId Leaf = 0;
  SourceId From = 0; ///< Where its depth, or else its adapting, comes from.
  double Slope = 0;
  double Offset = 0;
};

Shape leafShape(TermId Id, Form Natural, SourceId From);

/// The shape of a term, given those of the terms before it.
Shape shapeOf(const Flow &Values, const std::vector<Shape> &Earlier, const std::vector<bool> &Live,
              TermId Id);

/// The w that goes with a clip z is known to be 1.
bool isUnitW(const Flow &Values, TermId W);

} // namespace revz
