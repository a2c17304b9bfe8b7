#include "lib/values/Evidence.h"

#include "lib/links/Access.h"
#include "lib/source/Words.h"
#include "lib/values/Builtins.h"
#include "lib/values/Carriers.h"
#include "lib/values/Linearization.h"
#include "lib/values/Names.h"
#include "lib/values/Types.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>
#include <map>
#include <set>

namespace revz {

namespace {

class Evidence {
public:
  Evidence(Flow &Values, const std::vector<bool> &Live, const Links &Linked, bool ExpectsZeroToOne)
      : Values(Values), Live(Live), Linked(Linked), ExpectsZeroToOne(ExpectsZeroToOne) {}
  void weigh();

private:
  Source &sourceOf(TermId Lane) { return Values.Sources[Values[Lane].From]; }
  bool isLive(const Source &From, unsigned Lanes = 15) const;
  bool mayBeDepth(TermId Lane) const;
  bool isClipZ(TermId Lane) const;
  bool addresses(const Source &Texture, SourceId Position) const;
  void markDepth(TermId Lane, Fix Trust, Node At, std::string_view Why);
  void markClip(const Carrier &Z, Fix Trust, Node At, std::string_view Why);
  void markDepthOfClip(const Carrier &Z, Node At, std::string_view Why);

  void fromBindings();
  void fromProjectionTerms();
  void fromSink(const Sink &Use);
  void fromDivide(TermId Id);
  void fromUnprojection(Source &Matrix);
  void fromComparison(TermId Id);
  void fromCoefficients(TermId Id);
  void fromLinearization(TermId Id);
  void fromCopies();
  void fromNames();
  bool steersItsOwnLookup(const Source &Texture) const;
  void shareBetweenUses();
  void shareBetweenContexts();

  Flow &Values;
  const std::vector<bool> &Live;
  const Links &Linked;
  bool ExpectsZeroToOne;
  std::set<SourceId> Divided;
  std::set<SourceId> Excluded; ///< Known to hold something else.
};

} // namespace

/// The same texture has the same key in every shader that includes its declaration.
static std::pair<std::string_view, std::string_view> resourceKey(const Source &From) {
  return {From.Declaration.is(Op::Param) ? From.Declaration.parent().text()
                                         : (From.Declaration ? From.Declaration : From.Origin).path(),
          From.Name};
}

/// A texture that a function is given is the same in the function's other #if branches.
static std::pair<std::string_view, std::string_view> parameterKey(const Source &From) {
  const Node Texture = From.Origin[0].is(Op::Empty) ? From.Origin[1] : From.Origin[0];
  return {From.Origin.enclosing(Op::Function).text(), Texture.text()};
}

bool Evidence::isLive(const Source &From, unsigned Lanes) const {
  for (unsigned Lane = 0; Lane < From.Width; ++Lane)
    if (((Lanes >> Lane) & 1) && Live[From.First + Lane])
      return true;
  return false;
}

bool Evidence::mayBeDepth(TermId Lane) const {
  const Source &From = Values.sourceOf(Lane);
  if (From.Kind != SourceKind::Fetch || From.Compares || Excluded.contains(Values[Lane].From))
    return false;
  return (Values[Lane].Lane == 0 || From.Gathers) && !namesLinearDepth(From.Name);
}

bool Evidence::isClipZ(TermId Lane) const {
  const Source &From = Values.sourceOf(Lane);
  return Values[Lane].Lane == 2 && From.Kind != SourceKind::Fetch && !From.DepthLanes;
}

bool Evidence::addresses(const Source &Texture, SourceId Position) const {
  return llvm::any_of(Texture.Operands, [&](TermId Coordinate) {
    return llvm::any_of(factorsOf(Values, Coordinate), [&](const Carrier &Each) {
      return Values[Each.Lane].From == Position && Values[Each.Lane].Lane < 2;
    });
  });
}

static void record(Source &From, Fix Trust, Node At, std::string_view Why) {
  if (Trust > From.Trust) {
    From.Trust = Trust;
    From.Why = {At.span(), std::string(Why)};
  }
}

void Evidence::markDepth(TermId Lane, Fix Trust, Node At, std::string_view Why) {
  Source &From = sourceOf(Lane);
  From.DepthLanes |= From.Gathers ? 15 : 1 << Values[Lane].Lane;
  record(From, Trust, At, "`" + std::string(From.Name) + "` holds raw depth: " + std::string(Why));
}

void Evidence::markClip(const Carrier &Z, Fix Trust, Node At, std::string_view Why) {
  Source &From = sourceOf(Z.Lane);
  if (staysForward(From.Name))
    return;
  if (!From.IsClip)
    From.Range = Linked.clipRangeOf(Values.unitOf(Z.Lane));
  From.IsClip = true;
  From.IgnoresW |= From.Width == 3;
  const std::string Subject = From.Kind == SourceKind::Transform ? "this product with `" : "`";
  record(From, Trust, At, Subject + std::string(From.Name) + "` is in clip space: " + std::string(Why));
}

/// Z is used where a depth in 0..1 is needed, which also shows its range.
void Evidence::markDepthOfClip(const Carrier &Z, Node At, std::string_view Why) {
  Source &From = sourceOf(Z.Lane);
  markClip(Z, From.Kind == SourceKind::Transform || Z.Divided ? Fix::Exact : Fix::Review, At, Why);
  From.IgnoresW |= !Z.Divided && !Divided.contains(Values[Z.Lane].From);
  if (!Z.Scaled)
    From.Range = ClipRange::ZeroToOne;
  else if (ExpectsZeroToOne)
    From.Range = ClipRange::MinusOneToOne;
}

void Evidence::fromBindings() {
  for (SourceId Id = 1; Id < Values.Sources.size(); ++Id) {
    Source &From = Values.Sources[Id];

    if (From.Kind != SourceKind::Fetch || From.Compares || !isLive(From, From.Gathers ? 15 : 1))
      continue;
    if (From.Declaration.tag("hint_depth_texture") ||
        From.Declaration.tag("engine").detail() == "DepthBuffer" ||
        From.Name.ends_with("CameraDepthTexture") ||
        isOneOf(From.Name, {"DEPTH_TEXTURE", "SceneDepthTexture"}) ||
        From.Origin.text().starts_with("SAMPLE_DEPTH")) {
      markDepth(From.First, Fix::Exact, From.Declaration ? From.Declaration : From.Origin,
                "the engine provides it");
    } else if (const Binding Bound = From.Declaration ? Linked.bindingOf(From.Declaration) : Binding();
               Bound.HoldsDepth == Answer::Yes && mayBeDepth(From.First) &&
               (From.Gathers || !isLive(From, 14))) {
      markDepth(From.First, Fix::Exact, From.Origin, {});
      From.Why = Bound.Why;
      From.DepthSpace = Bound.DepthSpace;
    } else if (Bound.HoldsDepth == Answer::No) {
      Excluded.insert(Id);
    }
  }
}

/// The lanes of a part of a projection matrix that lie in its z and w rows and columns.
static uint8_t depthTermsOf(std::string_view Name) {
  if (Name.ends_with("[2]") || Name.ends_with("[3]"))
    return 0b1100;
  const std::string_view Field = Name.substr(Name.rfind('.') + 1);
  return isOneOf(Field, {"_33", "_34", "_43", "_44", "_m22", "_m23", "_m32", "_m33"}) ? 1 : 0;
}

static bool readsProjection(Node Expression) {
  bool Found = false;
  Expression.walk([&](Node Part) { Found |= (matrixHintsOf(Part.text()) & (Projects | Unprojects)) != 0; });
  return Found;
}

void Evidence::fromProjectionTerms() {
  for (Source &From : llvm::drop_begin(Values.Sources)) {
    if ((From.Kind != SourceKind::Uniform && From.Kind != SourceKind::Parameter) || !isLive(From))
      continue;
    if (From.Hints & (Projects | Unprojects)) {
      From.AdaptingLanes = depthTermsOf(From.Name);
      // A whole column of an inverse projection scales depth.
      From.AdaptingLanes |= (From.Hints & Unprojects) && From.Name.ends_with("[2]") ? 15 : 0;
      From.Trust = Fix::Exact;
    } else if (isOneOf(From.Name, {"_ZBufferParams"}) || mentions(From.Name, {"devicez"})) {
      From.AdaptingLanes = 15;
      From.Trust = Fix::Exact;
    } else if (mentions(From.Name, {"proj"}) && !namesNearPlane(From.Name) && !namesFarPlane(From.Name) &&
               From.Name != "_ProjectionParams") {
      const std::vector<Node> Filled =
          From.Declaration ? Linked.hostValuesOf(From.Declaration) : std::vector<Node>();
      From.AdaptingLanes = Filled.empty() || llvm::any_of(Filled, readsProjection) ? 15 : 0;
      From.Trust = Filled.empty() && !(matrixHintsOf(From.Name) & Inverted) ? Fix::Review : Fix::Exact;
    }
  }
}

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
  const bool IsNamed =
      (Matrix.Hints & Unprojects) || ((Matrix.Hints & Inverted) && IsDivided && !(Matrix.Hints & Projects));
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
  record(Matrix, IsDivided || (Matrix.Hints & Unprojects) || Known != Parts.end() ? Fix::Exact : Fix::Review,
         Matrix.Origin, "`" + std::string(Matrix.Name) + "` takes a position in clip space");
  for (const Carrier &Each : Parts)
    if (Sampled != Parts.end() && mayBeDepth(Each.Lane) && Known == Parts.end())
      markDepth(Each.Lane, Matrix.Trust, Matrix.Origin, "it is unprojected");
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
      for (const Carrier &Other : Sides[1 - Side]) {
        Source &Texture = sourceOf(Stored.Lane), &Position = sourceOf(Other.Lane);
        const bool IsMatrixProduct = Position.Kind == SourceKind::Transform;
        const bool IsPlausible = Other.Divided || IsMatrixProduct ||
                                 (Position.Width >= 3 && (Texture.DepthLanes || namesShadow(Texture.Name)));
        if (isClipZ(Other.Lane) && IsPlausible && !Position.TakesDepth == !(Position.Hints & Unprojects) &&
            (IsMatrixProduct || Position.Kind != SourceKind::Uniform) &&
            addresses(Texture, Values[Other.Lane].From) &&
            (Other.Divided || !Divided.contains(Values[Other.Lane].From))) {
          markDepth(Stored.Lane, Fix::Exact, At, "it is compared with a projected z");
          markDepthOfClip(Other, At, "its z is compared with stored depth");
          if (namesShadow(Texture.Name) || Texture.DepthSpace == Space::Shadow ||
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

/// Depth that meets a projection's own terms is being linearized or unprojected by hand.
void Evidence::fromCoefficients(TermId Id) {
  const auto Adapts = [&](TermId Operand) {
    const TermId Lane = Values.strip(Operand);
    return Values[Lane].Kind == TermKind::Lane &&
           ((Values.sourceOf(Lane).AdaptingLanes >> Values[Lane].Lane) & 1);
  };
  for (size_t Side = 0; Side < 2; ++Side) {
    const TermId Own = Values.operand(Id, Side), Other = Values.strip(Values.operand(Id, 1 - Side));
    if (Adapts(Other) && Values[Own].Carries)
      for (const Carrier &Each : carriersOf(Values, Own))
        if (const Fix Trust = Values.sourceOf(Other).Trust;
            mayBeDepth(Each.Lane) && (Trust == Fix::Exact || namesRawDepth(sourceOf(Each.Lane).Name)))
          markDepth(Each.Lane, Trust, Values[Id].Origin, "it meets the depth terms of a projection");

    // M * (x, y, 0, 1) + d * M[2] is one unprojection in two steps, and its 0 is no depth.
    if (Values[Id].Kind == TermKind::Add && Values[Other].Kind == TermKind::Mul &&
        llvm::any_of(Values.operands(Other), Adapts))
      for (const Carrier &Each : carriersOf(Values, Own))
        if (Source &Matrix = sourceOf(Each.Lane);
            Matrix.TakesDepth && Values.constant(Matrix.Operands[Matrix.depthOperand()]) == 0.0) {
          Matrix.TakesDepth = false;
          Matrix.AdaptingLanes = 15;
        }
  }
}

void Evidence::fromLinearization(TermId Id) {
  for (const Carrier &Each : factorsOf(Values, Values.operand(Id, 1))) {
    const Source &From = sourceOf(Each.Lane);
    const bool IsParameter = From.Kind == SourceKind::Parameter && From.Width == 1 &&
                             !shapeOf(From.Declaration.detail()).IsInteger && !namesNearPlane(From.Name) &&
                             !namesFarPlane(From.Name);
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
    if (Curve->SpansPlanes || IsShaped)
      markDepth(Each.Lane, Fix::Exact, Values[Id].Origin, "it is turned into a distance");
  }
}

/// Depth that one shader stores is depth to another that reads it under that name.
void Evidence::fromCopies() {
  std::map<std::string_view, std::pair<const Sink *, const Source *>> Stored;
  for (const Sink &Use : Values.Sinks)
    if (Use.Kind == SinkKind::Memory && Values[Use.Values[0]].Carries)
      for (const Carrier &Each : carriersOf(Values, Use.Values[0]))
        if (const Source &From = sourceOf(Each.Lane);
            ((From.DepthLanes >> Values[Each.Lane].Lane) & 1) && !Each.Scaled && !Each.Complemented)
          Stored.try_emplace(Use.Name, &Use, &From);
  for (const Source &From : Values.Sources) {
    const auto Found =
        Stored.find(From.Name.ends_with("[]") ? From.Name.substr(0, From.Name.size() - 2) : From.Name);
    if (Found == Stored.end() || From.DepthLanes ||
        (From.Kind != SourceKind::Fetch && From.Kind != SourceKind::Uniform))
      continue;
    const auto [Use, Original] = Found->second;
    if (llvm::sys::path::parent_path(Use->Origin.path()) ==
            llvm::sys::path::parent_path(From.Origin.path()) &&
        (From.Kind == SourceKind::Uniform || namesRawDepth(From.Name) ||
         Use->Origin.path() == From.Origin.path()))
      markDepth(From.First, Original->Trust, Use->Origin, "depth is stored in it here");
  }
}

/// A height field shifts the place of its own next lookup, or of another's. Depth does neither.
bool Evidence::steersItsOwnLookup(const Source &Texture) const {
  const SourceId Own = Values[Texture.First].From;
  for (SourceId Id = Own + 1; Id < Values.Sources.size(); ++Id) {
    const Source &Later = Values.Sources[Id];
    if (Values[Later.First].EntryId != Values[Texture.First].EntryId)
      break;
    if (Later.Kind != SourceKind::Fetch || Later.Operands.empty())
      continue;
    const auto IsOwn = [&](TermId Part) { return Values[Part].From == Own; };
    if (Later.Name == Texture.Name ? Values.dependsOn(Later.Operands[0], IsOwn)
                                   : llvm::any_of(factorsOf(Values, Later.Operands[0]),
                                                  [&](const Carrier &Each) { return IsOwn(Each.Lane); }))
      return true;
  }
  return false;
}

void Evidence::fromNames() {
  std::set<std::pair<std::string_view, std::string_view>> Others;
  std::vector<Source *> Named;
  for (Source &From : llvm::drop_begin(Values.Sources)) {
    if (From.Kind == SourceKind::Transform && (From.Hints & Projects) && !From.IsClip && From.Width == 4 &&
        isLive(From, 4) && isLive(From, 8) && Values.unitOf(From.First).isShader())
      markClip({From.First}, Fix::Review, From.Origin, "only the matrix's name says so");
    if (From.DepthLanes || !namesRawDepth(From.Name) || !mayBeDepth(From.First))
      continue;
    if ((!From.Gathers && isLive(From, 14)) || steersItsOwnLookup(From))
      Others.insert(resourceKey(From));
    Named.push_back(&From);
  }
  for (const Source *From : Named)
    if (!Others.contains(resourceKey(*From)))
      markDepth(From->First, Fix::Review, From->Declaration ? From->Declaration : From->Origin,
                "only its name says so");
}

/// What one lookup shows holds for every lookup in that texture, and for every read of a stored copy.
void Evidence::shareBetweenUses() {
  std::map<std::pair<std::string_view, std::string_view>, const Source *> Best;
  for (const Source &From : Values.Sources)
    if (From.Kind == SourceKind::Fetch && From.DepthLanes)
      if (const Source *&Known = Best[resourceKey(From)];
          !Known || From.Trust > Known->Trust || From.DepthSpace == Space::Shadow)
        Known = &From;
  for (const Source &From : Values.Sources)
    if (From.Kind == SourceKind::Fetch && From.DepthLanes && !From.Declaration.is(Op::Param))
      Best.try_emplace(parameterKey(From), &From);
  for (Source &From : Values.Sources) {
    const bool IsPlainFetch =
        From.Kind == SourceKind::Fetch && !From.Compares && (From.Gathers || !isLive(From, 14));
    const auto Found = IsPlainFetch
                           ? Best.find(From.Declaration.is(Op::Param) && Best.contains(parameterKey(From))
                                           ? parameterKey(From)
                                           : resourceKey(From))
                           : Best.end();
    if (Found == Best.end() || Found->second == &From)
      continue;
    From.DepthLanes = From.Gathers ? 15 : 1;
    From.DepthSpace = Found->second->DepthSpace;
    if (Found->second->Trust > From.Trust)
      std::tie(From.Trust, From.Why) = std::tie(Found->second->Trust, Found->second->Why);
  }
}

/// A product is the same in every calling context, unless its matrix is a parameter.
void Evidence::shareBetweenContexts() {
  std::map<Span, const Source *> Known;
  const auto IsGeneric = [](const Source &Product) {
    const std::vector<Node> Parameters = Product.Origin.enclosing(Op::Function).children(Op::Param);
    return Product.Origin.has(Inexact) || llvm::any_of(Parameters, [&](Node Parameter) {
      return shapeOf(Parameter.detail()).isMatrix() && findIn(Product.Origin, [&](Node Part) { return Part.is(Op::Name, Parameter.text()); });
    });
  };
  std::set<uint32_t> Starts;
  for (const Source &From : Values.Sources)
    if (From.Kind == SourceKind::Transform && From.TakesDepth && Starts.insert(From.Origin.data().Whole.Begin).second && !IsGeneric(From))
      Known.emplace(From.Origin.span(), &From);
  for (Source &From : Values.Sources)
    if (From.Kind == SourceKind::Transform && !From.TakesDepth && !From.AdaptingLanes && Starts.contains(From.Origin.data().Whole.Begin))
      if (const auto Found = Known.find(From.Origin.span()); Found != Known.end() && !Found->second->IsClip) {
        const Source &Model = *Found->second;
        std::tie(From.TakesDepth, From.OperandRange, From.Trust, From.Why) = std::tie(Model.TakesDepth, Model.OperandRange, Model.Trust, Model.Why);
      }
}

void Evidence::weigh() {
  std::vector<TermId> Divisions, Pairs;
  for (TermId Id = 1; Id < Values.size(); ++Id) {
    const Term &Current = Values[Id];
    // A texel that goes straight into a variable named for a distance is no raw depth.
    if (const TermId Root =
            Current.Kind == TermKind::Define && Current.Origin.is(Op::Var) ? Values.strip(Id) : 0;
        Values.sourceOf(Root).Kind == SourceKind::Fetch &&
        hasWord(Current.Origin.text(), {"linear", "viewspace"}))
      Excluded.insert(Values[Root].From);
    if (Live[Id] && Current.Kind == TermKind::Div)
      Divisions.push_back(Id);
    if (Live[Id] && Current.OperandCount == 2 &&
        (Current.Kind == TermKind::Compare || (Current.isArithmetic() && Current.Carries)))
      Pairs.push_back(Id);
  }
  fromBindings();
  fromProjectionTerms();
  for (const TermId Id : Divisions)
    fromDivide(Id);
  for (const Sink &Use : Values.Sinks)
    fromSink(Use);
  for (const TermId Id : Divisions)
    if (Values[Values.operand(Id, 1)].Carries)
      fromLinearization(Id);
  for (const TermId Id : Pairs)
    if (Values[Id].Kind == TermKind::Compare || Values[Id].Kind == TermKind::Sub)
      fromComparison(Id);
  shareBetweenUses();
  for (Source &Matrix : Values.Sources)
    fromUnprojection(Matrix);
  for (const TermId Id : Pairs)
    if (Values[Id].isArithmetic())
      fromCoefficients(Id);
  shareBetweenContexts();
  fromCopies();
  shareBetweenUses();
  fromNames();
  for (Source &From : llvm::drop_begin(Values.Sources))
    if (From.matters() && From.DepthSpace == Space::Scene)
      From.DepthSpace = namesShadow(From.Name)           ? Space::Shadow
                        : From.Kind == SourceKind::Fetch ? Space::Scene
                                                         : Linked.spaceOf(From.Origin);
}

void weighEvidence(Flow &Values, const std::vector<bool> &Live, const Links &Linked, bool ExpectsZeroToOne) {
  Evidence(Values, Live, Linked, ExpectsZeroToOne).weigh();
}

} // namespace revz
