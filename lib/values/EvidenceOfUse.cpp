// What the use of a value shows about its source.
#include "lib/values/Evidence.h"

#include "lib/links/Spaces.h"
#include "lib/source/Words.h"
#include "lib/values/Builtins.h"
#include "lib/values/Linearization.h"
#include "lib/values/Names.h"
#include "lib/values/Types.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

void Evidence::fromSink(const Sink &Use) {
  if (Use.Kind == SinkKind::EngineDepth)
    for (const Carrier &Each : carriersOf(Values, Use.Values[0]))
      if (mayBeDepth(Each.Lane))
        markDepth(Each.Lane, Fix::Exact, Use.Origin, "the engine's function takes it as such");
  if (Use.Kind == SinkKind::Position) {
    for (const auto &[Lane, Value] : llvm::enumerate(Use.Values))
      for (const Carrier &Each : carriersOf(Values, Value)) {
        Source &From = sourceOf(Each.Lane);
        const bool IsWhole = (Lane == 3 && Values[Each.Lane].Lane == 3) || (From.Hints & Projects);
        if (From.Name == "earlier position" && Lane == 2)
          markClip(Each, Fix::Exact, From.Origin, "an earlier stage made it");
        if (From.Kind == SourceKind::Transform && From.Width == 4 && IsWhole) {
          markClip(Each, Fix::Exact, From.Origin, "it becomes the vertex position");
          From.IgnoresW |= Values.constant(Use.Values[3]) == 1.0 && !isLive(From, 8);
        }
      }
    // (z + w) / 2 adapts a projection that was made for -1..1.
    const llvm::SmallVector<Carrier, 4> Parts = carriersOf(Values, Use.Values[2]);
    if (Parts.size() == 2 && Parts[0].Scaled && Parts[1].Scaled &&
        Values[Parts[0].Lane].From == Values[Parts[1].Lane].From &&
        Values[Parts[0].Lane].Lane + Values[Parts[1].Lane].Lane == 5)
      sourceOf(Parts[0].Lane).Range = ClipRange::MinusOneToOne;
    return;
  }
  if (Use.Kind != SinkKind::Reference && Use.Kind != SinkKind::Depth && Use.Kind != SinkKind::Window)
    return;
  for (Carrier Each : carriersOf(Values, Use.Values[0])) {
    Each.Divided |= Use.Values.size() == 2 && Values.constant(Use.Values[1]) != 1.0;
    const Source &From = sourceOf(Each.Lane);
    if (isClipZ(Each.Lane) &&
        (Each.Divided || From.Kind == SourceKind::Transform || Use.Kind == SinkKind::Reference) &&
        From.Kind != SourceKind::Uniform &&
        !(From.Kind == SourceKind::Transform && !Each.Divided && Use.Kind == SinkKind::Depth &&
          !(From.Hints & Projects))) {
      markDepthOfClip(Each, Use.Origin,
                      Use.Kind == SinkKind::Reference ? "its z is compared with a shadow map"
                                                      : "its z is used as depth");
      sourceOf(Each.Lane).DepthSpace = Use.Kind == SinkKind::Reference ? Space::Shadow : From.DepthSpace;
    } else if (Use.Kind == SinkKind::Window && isCalledDepth(Use.Values[0], Each)) {
      markDepth(Each.Lane, Fix::Exact, Use.Origin, "it is named so, and unprojected");
    } else if (Use.Kind == SinkKind::Depth && mayBeDepth(Each.Lane) && !Each.Scaled && !Each.Complemented) {
      markDepth(Each.Lane, namesRawDepth(From.Name) ? Fix::Exact : Fix::Review, Use.Origin,
                "it is written as depth");
    }
  }
}

void Evidence::fromDivide(TermId Id) {
  if (!isW(Values, Values.operand(Id, 1)))
    return;
  for (const Carrier &W : carriersOf(Values, Values.operand(Id, 1))) {
    const Source &From = sourceOf(W.Lane);
    if (Values[W.Lane].Lane != 3)
      continue;
    Divided.insert(Values[W.Lane].From);
    const bool IsNamed = From.Kind == SourceKind::Transform
                             ? (From.Hints & Projects) != 0
                             : hasWord(From.Name.substr(From.Name.rfind('.') + 1), {"clip", "clippos"});
    if (IsNamed && From.Width == 4)
      markClip(W, Fix::Exact, Values[Id].Origin, "it is divided by its w");
  }
}

/// Whether a single number from outside was read back from a buffer, or goes by the name of depth.
bool Evidence::isCalledDepth(TermId Id, const Carrier &Origin) const {
  const Source &From = Values.sourceOf(Origin.Lane);
  if (From.Kind == SourceKind::Transform || From.Kind == SourceKind::Fetch || Values[Origin.Lane].Lane ||
      Origin.Complemented ||
      mentions(From.Name, {"mindepth", "maxdepth", "min_depth", "max_depth", "split", "cascade"}) ||
      namesLinearDepth(From.Name))
    return false;
  const bool IsFilledByCall = From.Kind == SourceKind::Foreign && From.Name != From.Origin.text() &&
                              From.Width == 1 && mentions(From.Origin.text(), {"cpy", "copy", "read", "get"});
  return IsFilledByCall || namesRawDepth(From.Name) || Values.dependsOn(Id, [&](TermId Part) {
    return Values[Part].Kind == TermKind::Read && Values.strip(Part) == Origin.Lane &&
           namesRawDepth(Values[Part].Origin.text());
  });
}

void Evidence::fromUnprojection(Source &Matrix) {
  const size_t Z = Matrix.depthOperand();
  if (Matrix.Kind != SourceKind::Transform || Z >= Matrix.Operands.size() || Matrix.TakesDepth ||
      !isLive(Matrix) || staysForward(Matrix.Name))
    return;
  const bool IsDivided = Divided.contains(Values[Matrix.First].From);
  const llvm::SmallVector<Carrier, 4> Parts = carriersOf(Values, Matrix.Operands[Z]);
  const auto Sampled = llvm::find_if(Parts, [&](const Carrier &Each) {
    const auto FeedsX = [&](const Carrier &X) { return Values[X.Lane].From == Values[Each.Lane].From; };
    return mayBeDepth(Each.Lane) && (Z == 0 || llvm::none_of(factorsOf(Values, Matrix.Operands[0]), FeedsX));
  });
  const auto Known = llvm::find_if(Parts, [&](const Carrier &Each) {
    const Source &From = Values.sourceOf(Each.Lane);
    return ((From.DepthLanes >> Values[Each.Lane].Lane) & 1) || (From.IsClip && Values[Each.Lane].Lane == 2);
  });
  // Some libraries divide by w after every transform, so there the divide shows nothing.
  const bool MayBeAffine = Matrix.Origin.text().ends_with("Coord") ||
                           Matrix.Origin.text().ends_with("Coordinate") ||
                           mentions(Matrix.Name, {"view", "world", "model", "local", "bone"});
  const bool IsNamed = (Matrix.Hints & Unprojects) ||
                       ((Matrix.Hints & Inverted) && IsDivided && !(Matrix.Hints & Projects) && !MayBeAffine);
  const bool IsPoint = Matrix.Operands.size() == Z + 2 && Values.constant(Matrix.Operands.back()) != 0.0;
  const bool IsImplied =
      IsPoint && Z == 2 &&
      (Known != Parts.end() || (Sampled != Parts.end() && IsDivided && !(Matrix.Hints & Projects)));
  if (!(IsNamed && (IsPoint || !Values.unitOf(Matrix.First).isShader())) && !IsImplied)
    return;

  Matrix.TakesDepth = true;
  const bool IsRemapped = llvm::any_of(
      Parts, [&](const Carrier &Each) { return Each.Scaled && !Values.sourceOf(Each.Lane).IsClip; });
  Matrix.OperandRange = IsRemapped && (Known != Parts.end() || Sampled != Parts.end())
                            ? ClipRange::MinusOneToOne
                            : Linked.clipRangeOf(Values.unitOf(Matrix.First));
  // Other things are called projections too. A camera's has a view in its name, or is kept inverted.
  const bool IsCamera = (Matrix.Hints & Unprojects) && (!Matrix.Name.starts_with("inverse ") ||
                                                        mentions(Matrix.Name, {"view", "vp", "cam"}));
  record(Matrix, IsDivided || IsCamera || Known != Parts.end() ? Fix::Exact : Fix::Review, Matrix.Origin,
         "`" + std::string(Matrix.Name) + "` takes a position in clip space");
  for (const Carrier &Each : Parts)
    if (Sampled != Parts.end() && mayBeDepth(Each.Lane) && Known == Parts.end())
      markDepth(Each.Lane, Matrix.Trust, Matrix.Origin, "it is unprojected");
  if (Known == Parts.end() && Sampled == Parts.end() && Parts.size() == 1 &&
      isCalledDepth(Matrix.Operands[Z], Parts[0]))
    markDepth(Parts[0].Lane, Matrix.Trust, Matrix.Origin, "it comes from outside, and is unprojected");
  // A matrix that is not an inverse, such as a bias matrix, keeps a position in clip space.
  if (!IsNamed && Known != Parts.end() && Values.sourceOf(Known->Lane).IsClip && !Known->Divided &&
      Matrix.Width == 4)
    markClip({Matrix.First}, Values.sourceOf(Known->Lane).Trust, Matrix.Origin, "so is what it transforms");
  if (Known != Parts.end() && Values.sourceOf(Known->Lane).IsClip && !Known->Scaled)
    Matrix.OperandRange = Values.sourceOf(Known->Lane).Range;
}

void Evidence::fromComparison(TermId Id) {
  const Node At = Values[Id].Origin;
  if (!Values[Values.operand(Id, 0)].Carries || !Values[Values.operand(Id, 1)].Carries)
    return;
  const std::array Sides{carriersOf(Values, Values.operand(Id, 0)),
                         carriersOf(Values, Values.operand(Id, 1))};
  for (size_t Side = 0; Side < 2; ++Side)
    for (const Carrier &Stored : Sides[Side]) {
      if (!mayBeDepth(Stored.Lane) || Stored.Scaled)
        continue;
      if (Values[Id].Kind == TermKind::Compare)
        ComparedLanes.emplace_back(Stored.Lane, Values.operand(Id, 1 - Side));
      for (Carrier Other : Sides[1 - Side]) {
        Other.Divided |= Stored.Divided;
        Source &Texture = sourceOf(Stored.Lane), &Position = sourceOf(Other.Lane);
        const bool IsMatrixProduct = Position.Kind == SourceKind::Transform;
        const bool IsPlausible = Other.Divided || IsMatrixProduct ||
                                 (Position.Width >= 3 && (Texture.DepthLanes || isShadowName(Texture.Name)));
        if (isClipZ(Other.Lane) && IsPlausible && !Position.TakesDepth == !(Position.Hints & Unprojects) &&
            (IsMatrixProduct || Position.Kind != SourceKind::Uniform) &&
            addresses(Texture, Values[Other.Lane].From) &&
            (Other.Divided || !Divided.contains(Values[Other.Lane].From))) {
          markDepth(Stored.Lane, Fix::Exact, At, "it is compared with a projected z");
          markDepthOfClip(Other, At, "its z is compared with stored depth");
          if (isShadowName(Texture.Name) || Texture.DepthSpace == Space::Shadow ||
              mentions(Position.Name, {"light", "shadow"}))
            Texture.DepthSpace = Position.DepthSpace = Space::Shadow;
        } else if (Values[Id].Kind == TermKind::Compare && !Other.Scaled &&
                   Position.Kind != SourceKind::Fetch &&
                   (((Position.DepthLanes >> Values[Other.Lane].Lane) & 1) ||
                    (Position.IsClip && isClipZ(Other.Lane) && Other.Divided))) {
          markDepth(Stored.Lane, Position.Trust, At, "it is compared with another depth");
        } else if (Position.IsClip && isClipZ(Other.Lane) && Other.Divided && namesRawDepth(Texture.Name)) {
          markDepth(Stored.Lane, Position.Trust, At, "it is compared with a projected z");
          markDepthOfClip(Other, At, "its z is compared with stored depth");
        }
      }
    }
}

void Evidence::fromLinearization(TermId Id) {
  for (const Carrier &Each : factorsOf(Values, Values.operand(Id, 1))) {
    const Source &From = sourceOf(Each.Lane);
    const bool IsParameter = (From.Kind == SourceKind::Parameter || From.Kind == SourceKind::Foreign) &&
                             From.Width == 1 && !shapeOf(From.Declaration.detail()).IsInteger &&
                             !namesNearPlane(From.Name) && !namesFarPlane(From.Name);
    if ((!IsParameter && !mayBeDepth(Each.Lane)) || From.Trust == Fix::Exact)
      continue;
    const std::optional<DistanceCurve> Curve = curveOf(Values, Id, Each.Lane);
    if (!Curve)
      continue;
    const bool IsNamed = namesRawDepth(From.Name);
    const bool IsShaped =
        Curve->Direction != Polarity::Unknown &&
        (Curve->IsInfinite ? Curve->NamesNear && IsNamed
                           : (Curve->NamesNear && Curve->NamesFar) || (IsNamed && !IsParameter));
    if ((Curve->SpansPlanes || IsShaped) &&
        (From.Kind != SourceKind::Foreign || IsNamed || Values.unitOf(Id).isShader()))
      markDepth(Each.Lane, Fix::Exact, Values[Id].Origin, "it is turned into a distance");
  }
}

} // namespace revz
