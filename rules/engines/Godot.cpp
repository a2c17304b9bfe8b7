#include "lib/source/Paths.h"
#include "lib/values/Phrase.h"
#include "rules/engines/ShaderSites.h"

#include <llvm/Support/VersionTuple.h>

namespace revz {

/// The first quoted text in the line of project.godot that sets Key.
static llvm::StringRef settingOf(llvm::StringRef Text, const llvm::Twine &Key) {
  return Text.split(("\n" + Key + "=").str()).second.split('\n').first.split('"').second.split('"').first;
}

GodotProject::GodotProject(Sources &Files) {
  for (const std::string &Path : Files.paths()) {
    if (fileNameOf(Path) != "project.godot")
      continue;
    const std::string &Text = Files.read(Path)->text();
    llvm::VersionTuple Version;
    IsOlderThanReverseZ =
        !Version.tryParse(settingOf(Text, "config/features")) && Version < llvm::VersionTuple(4, 3);
    UsesCompatibility = settingOf(Text, "renderer/rendering_method") == "gl_compatibility";
    return;
  }
}

static const Sink *positionOf(const ShaderSite &Each) {
  return Each.Cause && Each.Cause->Planned.Why.Kind == Use::Position ? Each.Cause->Planned.Why.At : nullptr;
}

/// The mesh's own x and y go straight to the screen.
static bool coversScreen(const Flow &Values, const Sink &Position) {
  return Values.constant(Position.Values[3]) == 1.0 && !Values.dependsOn(Position.Values[0], [&](TermId Id) {
    return Values.sourceOf(Id).Kind == SourceKind::Transform;
  });
}

/// The z of a quad mesh, which is 0.
static bool isMeshZ(const Flow &Values, TermId Z) {
  Z = Values.strip(Z);
  return Values.sourceOf(Z).Name == "VERTEX" && Values[Z].Lane == 2;
}

static bool readsScene(const Unit &Shader) {
  return !Shader.named("hint_depth_texture").empty() || !Shader.named("hint_screen_texture").empty();
}

void classifyGodotPositions(const SolvedValues &Solved, EngineFile &File) {
  const Flow &Values = Solved.Values;
  std::erase_if(File.Sites, [&](const ShaderSite &Each) {
    return positionOf(Each) && !Values.unitOf(Each.Cause->Term).named("depth_test_disabled").empty();
  });
  for (ShaderSite &Each : File.Sites) {
    const Sink *Position = positionOf(Each);
    if (!Position || !coversScreen(Values, *Position))
      continue;
    // A quad that works on what has been drawn belongs in front of it.
    const bool IsEffect = readsScene(Values.unitOf(Each.Cause->Term));
    const std::optional<double> Z = Values.constant(Position->Values[2]);
    if (isMeshZ(Values, Position->Values[2]) || (IsEffect && Z && *Z <= 0.01)) {
      Each.Found.Direction = Polarity::Forward;
      Each.Found.Message = "this full-screen quad lies at z = 0, which since Godot 4.3 is the far plane, "
                           "so all that has been drawn hides it";
    } else if (IsEffect && Z && *Z >= 0.99) {
      Each.Found.Direction = Polarity::Reversed;
    }
  }
}

/// Puts a quad on the near plane, which is z = 1 in every renderer. False if its z is not written there.
static bool moveToNearPlane(const Flow &Values, ShaderSite &Each) {
  const Term &Z = Values[Each.Cause->Term];
  const Node Place = Each.Cause->At;
  const Phrase One = NumberStyle(Place)(1);
  if (Place.has(Inexact) || (Z.Width != 1 && (Z.Width != 3 || !Place.parent().is(Op::Call, "vec4"))))
    return false;
  const Phrase New = Z.Width == 1 ? One : Phrase::list("", {Phrase::of(Place).member("xy"), One}, "");
  Each.Found.Edits = {{Place.span(), New.Pieces}};
  return true;
}

/// In the Compatibility renderer the mirror image of clip z is -z.
static void negateClipZ(const Flow &Values, ShaderSite &Each) {
  const Node Place = Each.Cause->At;
  if (Values[Each.Cause->Term].Width == 1 && !Place.has(Inexact)) {
    Each.Found.Edits = {replaceExpression(Place, Phrase::of(Place).negated())};
  } else if (Place.is(Op::Member, "xyww") && Place[0].is(Op::Name) && !Place.has(Inexact)) {
    const Phrase Whole = Phrase::of(Place[0]), W = Whole.member("w");
    Each.Found.Edits = {
        replaceExpression(Place, Phrase::list("vec4(", {Whole.member("xy"), W.negated(), W}, ")"))};
  } else {
    withdrawFix(Each.Found,
                "Negate z: in the Compatibility renderer it runs from w at the near plane to -w.");
  }
}

void fitGodotFixes(const SolvedValues &Solved, const GodotProject &Project, EngineFile &File) {
  const Flow &Values = Solved.Values;
  for (ShaderSite &Each : File.Sites) {
    if (!mustBeMirrored(Each.Found) || !Each.Cause || Each.Found.Edits.empty())
      continue;
    const Sink *Position = positionOf(Each);
    const TermId Z = Position ? Position->Values[2] : 0;
    const bool IsQuad = Position && Each.Found.Direction == Polarity::Forward &&
                        coversScreen(Values, *Position) &&
                        (isMeshZ(Values, Z) || Values.constant(Z).value_or(1) <= 0);
    if (IsQuad && moveToNearPlane(Values, Each))
      continue;
    if (Project.UsesCompatibility && (Position || Each.Cause->Planned.Why.Kind == Use::Unprojection))
      negateClipZ(Values, Each);
  }
}

} // namespace revz
