#include "lib/links/Access.h"
#include "lib/links/Spaces.h"
#include "lib/source/Words.h"
#include "rules/opengl/ClipControl.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

static constexpr std::string_view SwitchName = "useReversedDepth";

static bool bindsTarget(Node Call) {
  return Call.is(Op::Call, "glBindFramebuffer") && Call.argument(0).text() != "GL_READ_FRAMEBUFFER";
}

/// The statements from a bind up to the next one, or to the end of its block.
static std::vector<Node> passFrom(Node Bind) {
  std::vector<Node> Pass{Bind};
  for (size_t At = Bind.indexInParent() + 1;
       At < Bind.parent().size() && !findIn(Bind.parent()[At], bindsTarget); ++At)
    Pass.push_back(Bind.parent()[At]);
  return Pass;
}

static bool holds(const std::vector<Node> &Pass, llvm::function_ref<bool(Node)> Matches) {
  return llvm::any_of(Pass, [&](Node Statement) { return !!findIn(Statement, Matches); });
}

static bool attaches(Node Call) { return Call.is(Op::Call) && Call.text().starts_with("glFramebuffer"); }

/// The test that the program sets once at its start, which its shadow pass inherits.
static bool startsWithLessOrEqual(const GlSetup &Setup) {
  return llvm::any_of(Setup.Statement.parent().children(Op::Call), [](Node Call) {
    return Call.text() == "glDepthFunc" && Call.argument(0).text() == "GL_LEQUAL";
  });
}

static Edit defineSwitch(Analysis &Run, const GlSetup &Setup, const ClipControl &Clip, Node FirstBind) {
  Node Declaration = FirstBind;
  while (!Declaration.parent().is(Op::File) && !Declaration.parent().is(Op::Namespace))
    Declaration = Declaration.parent();
  const std::string Tests = startsWithLessOrEqual(Setup) ? "GL_GEQUAL : GL_LEQUAL" : "GL_GREATER : GL_LESS";
  const std::string Body = Clip.call("reversed ? " + Clip.mode(ClipRange::ZeroToOne) + " : " +
                                     Clip.mode(ClipRange::MinusOneToOne)) +
                           "\n" + Clip.clearDepth("reversed ? 0.0 : 1.0") + "\n" +
                           Clip.style().call("glDepthFunc", "reversed ? " + Tests);
  return insertBefore(
      Declaration,
      "// The scene's depth is reversed, and that of shadow maps is forward.\n" +
          Clip.style().block("static void " + std::string(SwitchName) + "(GLboolean reversed)", Body) + "\n",
      Run.Files);
}

void pinShadowPasses(Analysis &Run, const GlSetup &Setup) {
  std::map<const Unit *, Edit> Switches;
  for (const Node Bind : callsIn(Run, Setup.Programs, {"glBindFramebuffer"})) {
    if (!bindsTarget(Bind) || Bind.argument(1).is(Op::Number) || !Bind.parent().is(Op::Block) ||
        (!isShadowTarget(Run.Code, Bind.argument(1)) && Run.Linked.spaceOf(Bind) != Space::Shadow))
      continue;
    const std::vector<Node> Pass = passFrom(Bind);
    const bool Clears = holds(Pass, clearsDepth);
    if (!Clears && holds(Pass, attaches))
      continue;
    const ClipControl Clip(Run, Setup, Bind);
    const auto [Switch, IsNew] = Switches.try_emplace(&Bind.unit(), defineSwitch(Run, Setup, Clip, Bind));
    Site Found{
        .Rule = "clip-range",
        .Where = Bind.span(),
        .Message = "this shadow pass shares OpenGL's clip range, clear value and depth test with the scene",
        .Advice = Clip.doubt(),
        .Edits = {Switch->second, insertAfter(Bind, Clip.style().call(SwitchName, "GL_FALSE"), Run.Files),
                  insertAfter(Pass.back(), Clip.style().call(SwitchName, "GL_TRUE"), Run.Files)}};
    const auto MayDraw = [&](Node Call) {
      return Call.is(Op::Call) &&
             (mentions(Call.text(), {"draw", "render"}) || !Run.Code.calleesOf(Call).empty());
    };
    if (!Clears || !holds(Pass, MayDraw) || holds(Pass, [](Node Part) { return Part.is(Op::Return); }))
      Found.Advice = "Switch to forward depth where the shadow pass begins, and back wherever it ends.";
    Found.Confidence = Found.Advice.empty() ? Fix::Exact : Fix::Review;
    Run.Sites.push_back(std::move(Found));
  }
}

} // namespace revz
