// Unreal spells depth state as template arguments and projections as types, which have no nodes.
#include "lib/engines/Detection.h"
#include "lib/shader/RawLexer.h"
#include "lib/source/Words.h"
#include "rules/engines/EngineRules.h"
#include "rules/engines/StateSetting.h"

#include <algorithm>
#include <set>

namespace revz {

using Tokens = std::span<const RawToken>;

static Node innermostAt(Node Outer, uint32_t Offset) {
  for (const Node Child : Outer)
    if (const Range &Whole = Child.data().Whole;
        !Child.is(Op::Branch) && Whole.Begin <= Offset && Offset < Whole.End)
      return innermostAt(Child, Offset);
  return Outer;
}

/// The second argument of `TStaticDepthStencilState<write, test, stencil...>`.
static std::optional<Site> depthTestSite(const std::string &Path, Tokens Rest) {
  const auto Comma =
      std::ranges::find_if(Rest, [](const RawToken &Token) { return Token == "," || Token == ">"; });
  if (Rest.end() - Comma < 2 || *Comma != ",")
    return std::nullopt;
  const RawToken &Test = Comma[1];
  if (!isOneOf(Test.Text, {"CF_Less", "CF_LessEqual"}))
    return std::nullopt;
  std::optional<Site> Found = siteOf({"DepthFunc", Test.Text, {Path, Test.Offset, Test.end()}});
  const std::string Portable = Test == "CF_Less" ? "CF_DepthNear" : "CF_DepthNearOrEqual";
  Found->Edits = {{Found->Where, {Portable}}};
  Found->Advice = "Use " + Portable + ".";
  return Found;
}

static Site projectionSite(const Span &Where, std::string_view Type, Node Place) {
  const std::string Reversed = "FReversedZ" + std::string(Type.substr(1));
  bool Draws = false;
  Place.enclosing(Op::Function).walk([&](Node Part) {
    Draws |= Part.is(Op::Member) && Part.text().ends_with("ProjectionMatrix");
  });
  return {.Rule = "projection",
          .Where = Where,
          .Direction = Polarity::Forward,
          .Level = Draws ? Severity::Error : Severity::Warning,
          .Message = std::string(Type) + " is a forward projection, and Unreal's scene depth is reversed",
          .Advice = "If the matrix is used to draw the scene, use " + Reversed + " with the same arguments.",
          .Confidence = Draws ? Fix::Exact : Fix::Review,
          .Edits = {{Where, {Reversed}}}};
}

static Site clearSite(const Span &Where) {
  return {.Rule = "clear-depth",
          .Where = Where,
          .Direction = Polarity::Forward,
          .Level = Severity::Warning,
          .Message = "DepthOne clears to the near plane of Unreal's scene depth",
          .Advice = "Unless the target is a shadow map, use DepthFar.",
          .Confidence = Fix::Review,
          .Edits = {{Where, {"DepthFar"}}}};
}

static void findInFile(const Unit &Code, Analysis &Run) {
  const SourceFile &File = *Run.Files.read(std::string(Code.path()));
  const std::vector<RawToken> All = rawTokensOf(File.text());
  for (size_t At = 0; At < All.size(); ++At) {
    const RawToken &Name = All[At];
    if (!isOneOf(Name.Text, {"TStaticDepthStencilState", "FPerspectiveMatrix", "FOrthoMatrix", "DepthOne"}))
      continue;
    const Span Where{File.path(), Name.Offset, Name.end()};
    const Node Place = innermostAt(Code.root(), Name.Offset);
    std::optional<Site> Found;
    if (Name == "TStaticDepthStencilState")
      Found = depthTestSite(File.path(), Tokens(All).subspan(At));
    else if (Name != "DepthOne" && (Place.is(Op::Call) || Place.is(Op::Var)))
      Found = projectionSite(Where, Name.Text, Place);
    else if (Place.is(Op::Name) && Place.detail() == "FClearValueBinding")
      Found = clearSite(Where);
    if (Found && !Place.is(Op::File) && Run.Linked.spaceOf(Place) != Space::Shadow)
      Run.Sites.push_back(std::move(*Found));
  }
}

static std::set<std::string_view> filesOfUnreal(const Analysis &Run) {
  std::set<std::string_view> Owned;
  for (const Node Include : Run.Code.named("CoreMinimal.h"))
    Owned.insert(Include.path());
  const EngineFolders Engines(Run.Files.paths());
  for (const Unit &Code : Run.Code.units())
    if (Code.info().Engine == Dialect::Unreal || Engines.engineAt(Code.path()) == Dialect::Unreal)
      Owned.insert(Code.path());
  return Owned;
}

void findUnrealSites(Analysis &Run) {
  std::set<std::string_view> Paths = filesOfUnreal(Run);
  for (const char *Name : {"GetRHI", "FPerspectiveMatrix", "FOrthoMatrix", "DepthOne"})
    for (const Node Use : Run.Code.named(Name))
      Paths.insert(Use.path());
  for (const Unit &Code : Run.Code.units())
    if (!Code.isShader() && Paths.contains(Code.path()))
      findInFile(Code, Run);
}

void dropUnrealShadowSites(Analysis &Run) {
  const std::set<std::string_view> Owned = filesOfUnreal(Run);
  std::erase_if(Run.Sites, [&](const Site &Found) {
    return Found.DepthSpace == Space::Shadow && Found.Direction != Polarity::Neither &&
           Owned.contains(Found.Where.Path);
  });
}

} // namespace revz
