#include "lib/values/Evidence.h"

#include "lib/links/Spaces.h"
#include "lib/source/Words.h"
#include "lib/values/Builtins.h"
#include "lib/values/Names.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>

namespace revz {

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

void Evidence::record(Source &From, Fix Trust, Node At, std::string_view Why) {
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
  std::map<std::pair<std::string_view, std::string_view>, TermId> Others;
  std::vector<Source *> Named;
  for (Source &From : llvm::drop_begin(Values.Sources)) {
    if (From.Kind == SourceKind::Transform && (From.Hints & Projects) && !From.IsClip && From.Width == 4 &&
        isLive(From, 4) && isLive(From, 8) && Values.unitOf(From.First).isShader())
      markClip({From.First}, Fix::Review, From.Origin, "only the matrix's name says so");
    if (From.DepthLanes || !namesRawDepth(From.Name) || !mayBeDepth(From.First))
      continue;
    if ((!From.Gathers && isLive(From, 14)) || steersItsOwnLookup(From))
      Others.emplace(resourceKey(From), From.First);
    Named.push_back(&From);
  }
  for (Source *From : Named)
    if (const auto Other = Others.find(resourceKey(*From)); Other != Others.end())
      From->Witnesses.push_back(Other->second);
    else
      markDepth(From->First, Fix::Review, From->Declaration ? From->Declaration : From->Origin,
                "only its name says so");
}

/// A shader that only keeps the least or greatest of its texels may build a pyramid that another tests
/// depth against.
void Evidence::fromPyramids() {
  const auto FolderOf = [&](const Source &From) {
    return llvm::sys::path::parent_path(Values.unitOf(From.First).path()).str();
  };
  std::set<std::string> &Testing = Values.Common.TestingFolders;
  for (const Source &From : Values.Sources)
    if (From.Kind == SourceKind::Fetch && From.Trust == Fix::Exact && From.DepthSpace == Space::Scene &&
        From.Why.Text.ends_with("projected z"))
      Testing.insert(FolderOf(From));
  for (const Sink &Use : Values.Sinks) {
    if ((Use.Kind != SinkKind::Memory && Use.Kind != SinkKind::Colour) || Testing.empty() ||
        !llvm::all_of(Use.Values, [&](TermId Id) {
          return Values.strip(Id) == Values.strip(Use.Values[0]) || Values.constant(Id);
        }))
      continue;
    bool Reduces = false;
    const bool Computes = Values.dependsOn(Use.Values[0], [&](TermId Id) {
      Reduces |= Values[Id].Carries && (Values[Id].Kind == TermKind::Min || Values[Id].Kind == TermKind::Max);
      return Values[Id].Carries && Values[Id].isArithmetic();
    });
    for (const Carrier &Each :
         Reduces && !Computes ? carriersOf(Values, Use.Values[0]) : llvm::SmallVector<Carrier, 4>())
      if (const Source &From = sourceOf(Each.Lane); mayBeDepth(Each.Lane) && Testing.contains(FolderOf(From)))
        markDepth(Each.Lane, namesRawDepth(From.Name) ? Fix::Exact : Fix::Review, Use.Origin,
                  "it is reduced into what may be a depth pyramid");
  }
}

/// A texture that is tested against a z that no projection made may hold distances, whatever it is called.
void Evidence::doubtDistances() {
  std::map<std::pair<std::string_view, std::string_view>, TermId> Doubted;
  for (const auto &[Texel, Other] : ComparedLanes) {
    const llvm::SmallVector<Carrier, 4> Parts =
        sourceOf(Texel).DepthLanes ? factorsOf(Values, Other) : llvm::SmallVector<Carrier, 4>();
    if (llvm::any_of(Parts, [&](const Carrier &Each) { return isClipZ(Each.Lane); }) &&
        llvm::none_of(Parts, [&](const Carrier &Each) {
          return sourceOf(Each.Lane).IsClip || sourceOf(Each.Lane).DepthLanes;
        }))
      Doubted.emplace(resourceKey(sourceOf(Texel)), Texel);
  }
  for (Source &From : Values.Sources)
    if (const auto Doubt = From.DepthLanes ? Doubted.find(resourceKey(From)) : Doubted.end();
        Doubt != Doubted.end()) {
      From.Trust = std::min(From.Trust, Fix::Review);
      From.Witnesses.push_back(Doubt->second);
    }
}

/// `(a * uv + b) * z` makes a position in view space, so the texel z is a distance.
void Evidence::excludeIfLengthOfRay(TermId Product) {
  for (const size_t Side : {0, 1}) {
    const TermId Texel = Values.strip(Values.operand(Product, Side)),
                 Ray = Values.strip(Values.operand(Product, 1 - Side));
    const Source &Texture = Values.sourceOf(Texel);
    if (Texture.Kind == SourceKind::Fetch && !Texture.Operands.empty() && Values[Ray].Kind == TermKind::Add &&
        Values.dependsOn(Ray, [&](TermId Part) { return Part == Values.strip(Texture.Operands[0]); }))
      Excluded.insert(Values[Texel].From);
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
    if (Live[Id] && Current.Kind == TermKind::Mul && Current.Width == 2)
      excludeIfLengthOfRay(Id);
    if (Live[Id] && Current.Kind == TermKind::Div)
      Divisions.push_back(Id);
    if (Live[Id] && Current.OperandCount == 2 &&
        (Current.Kind == TermKind::Compare || (Current.isArithmetic() && Current.Carries)))
      Pairs.push_back(Id);
  }
  fromBindings();
  fromProjectionTerms();
  for (const TermId Id : Divisions) {
    fromDivide(Id);
    fromQuotient(Id);
  }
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
  shareBetweenProducts();
  fromCopies();
  shareBetweenUses();
  fromNames();
  fromPyramids();
  doubtDistances();
  for (Source &From : llvm::drop_begin(Values.Sources))
    if (From.matters() && From.DepthSpace == Space::Scene)
      From.DepthSpace = isShadowName(From.Name)          ? Space::Shadow
                        : From.Kind == SourceKind::Fetch ? Space::Scene
                                                         : Linked.spaceOf(From.Origin);
  Values.Common.HasUnboundShadowMap |= llvm::any_of(Values.Sources, [&](const Source &From) {
    return From.Kind == SourceKind::Fetch && From.DepthLanes && From.DepthSpace == Space::Shadow &&
           Linked.bindingOf(From.Declaration).HoldsDepth != Answer::Yes;
  });
}

} // namespace revz
