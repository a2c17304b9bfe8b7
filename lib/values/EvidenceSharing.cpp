// What is known of one source holds for others that are the same thing.
#include "lib/values/Evidence.h"

#include "lib/links/Access.h"
#include "lib/values/Names.h"
#include "lib/values/Types.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>

namespace revz {

/// The same texture has the same key in every shader that includes its declaration.
std::pair<std::string_view, std::string_view> Evidence::resourceKey(const Source &From) {
  return {From.Declaration.is(Op::Param) ? From.Declaration.parent().text()
                                         : (From.Declaration ? From.Declaration : From.Origin).path(),
          From.Name};
}

/// A texture that a function is given is the same in the function's other #if branches.
static std::pair<std::string_view, std::string_view> parameterKey(const Source &From) {
  const Node Texture = From.Origin[0].is(Op::Empty) ? From.Origin[1] : From.Origin[0];
  return {From.Origin.enclosing(Op::Function).text(), Texture.text()};
}

static std::string withoutIndices(std::string_view Name) {
  std::string Plain;
  for (size_t At = 0; At < Name.size(); ++At)
    if (Name[At] == '[')
      At = std::min(Name.find(']', At), Name.size());
    else
      Plain += Name[At];
  return Plain;
}

/// Depth that one shader stores is depth to another that reads it under that name.
void Evidence::fromCopies() {
  const auto Key = [](Node At, std::string_view Name) {
    return std::pair(llvm::sys::path::parent_path(At.path()), withoutIndices(Name));
  };
  std::map<std::pair<llvm::StringRef, std::string>, std::pair<const Sink *, const Source *>> Stored;
  for (const Sink &Use : Values.Sinks)
    if (Use.Kind == SinkKind::Memory && Values[Use.Values[0]].Carries)
      for (const Carrier &Each : carriersOf(Values, Use.Values[0]))
        if (const Source &From = sourceOf(Each.Lane);
            ((From.DepthLanes >> Values[Each.Lane].Lane) & 1) && !Each.Scaled && !Each.Complemented)
          Stored.try_emplace(Key(Use.Origin, Use.Name), &Use, &From);
  for (Source &From : Values.Sources) {
    const auto Found = Stored.empty() ? Stored.end() : Stored.find(Key(From.Origin, From.Name));
    if (Found == Stored.end() || From.DepthLanes ||
        (From.Kind != SourceKind::Fetch && From.Kind != SourceKind::Uniform))
      continue;
    const auto [Use, Original] = Found->second;
    if (From.Kind == SourceKind::Uniform || namesRawDepth(From.Name) ||
        Use->Origin.path() == From.Origin.path()) {
      markDepth(From.First, Original->Trust, Use->Origin, "depth is stored in it here");
      From.Witnesses.push_back(Original->First);
    }
  }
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
    From.Witnesses.push_back(Found->second->First);
    if (Found->second->Trust > From.Trust)
      std::tie(From.Trust, From.Why) = std::tie(Found->second->Trust, Found->second->Why);
  }
}

/// A matrix that projects one vector in a shader projects the others too.
void Evidence::shareBetweenProducts() {
  std::map<std::pair<uint32_t, std::string_view>, const Source *> Projecting;
  for (const Source &From : Values.Sources)
    if (From.Kind == SourceKind::Transform && From.IsClip && From.Trust == Fix::Exact &&
        (From.Hints & Projects))
      Projecting.emplace(std::pair(Values[From.First].EntryId, From.Name), &From);
  for (const Source &From : Values.Sources)
    if (From.Kind == SourceKind::Transform && !From.IsClip && From.Width == 4 &&
        Projecting.contains({Values[From.First].EntryId, From.Name}))
      markClip({From.First}, Fix::Exact, From.Origin, "so is another product with it");
}

/// A product is the same in every calling context, unless its matrix is a parameter.
void Evidence::shareBetweenContexts() {
  std::map<Span, const Source *> Known;
  const auto IsGeneric = [](const Source &Product) {
    const std::vector<Node> Parameters = Product.Origin.enclosing(Op::Function).children(Op::Param);
    return Product.Origin.has(Inexact) || llvm::any_of(Parameters, [&](Node Parameter) {
             return shapeOf(Parameter.detail()).isMatrix() &&
                    findIn(Product.Origin, [&](Node Part) { return Part.is(Op::Name, Parameter.text()); });
           });
  };
  std::set<uint32_t> Starts;
  for (const Source &From : Values.Sources)
    if (From.Kind == SourceKind::Transform && From.TakesDepth &&
        Starts.insert(From.Origin.data().Whole.Begin).second && !IsGeneric(From))
      Known.emplace(From.Origin.span(), &From);
  for (Source &From : Values.Sources)
    if (From.Kind == SourceKind::Transform && !From.TakesDepth && !From.AdaptingLanes &&
        Starts.contains(From.Origin.data().Whole.Begin))
      if (const auto Found = Known.find(From.Origin.span()); Found != Known.end() && !Found->second->IsClip) {
        const Source &Model = *Found->second;
        std::tie(From.TakesDepth, From.OperandRange, From.Trust, From.Why) =
            std::tie(Model.TakesDepth, Model.OperandRange, Model.Trust, Model.Why);
        From.Witnesses.push_back(Model.First);
      }
}

} // namespace revz
