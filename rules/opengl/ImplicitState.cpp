#include "lib/links/Access.h"
#include "lib/source/Words.h"
#include "rules/opengl/ClipControl.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

namespace {

class SetupRule {
public:
  SetupRule(Analysis &Run, const GlSetup &Setup)
      : Run(Run), Setup(Setup), Clip(Run, Setup, Setup.Statement) {}

  void addClipControl();
  void addClearValue();
  void addDepthTest();

private:
  bool isSetAtOnce(const std::vector<Node> &Setters) const;
  void add(Site Found, const std::string &Lines);

  Analysis &Run;
  const GlSetup &Setup;
  ClipControl Clip;
};

} // namespace

static bool mayDraw(const Program &Code, Node Statement) {
  return !!findIn(Statement, [&](Node Call) {
    return Call.is(Op::Call) &&
           (clearsDepth(Call) || mentions(Call.text(), {"draw"}) || !Code.calleesOf(Call).empty());
  });
}

/// Whether Second runs whenever First does, in either order, with no drawing between them.
static bool runTogether(const Program &Code, Node First, Node Second) {
  if (First.parent() != Second.parent() || !First.parent().is(Op::Block))
    return false;
  const size_t From = std::min(First.indexInParent(), Second.indexInParent());
  const size_t To = std::max(First.indexInParent(), Second.indexInParent());
  for (size_t Between = From + 1; Between < To; ++Between)
    if (mayDraw(Code, First.parent()[Between]))
      return false;
  return true;
}

bool SetupRule::isSetAtOnce(const std::vector<Node> &Setters) const {
  return llvm::any_of(Setters, [&](Node Setter) {
    return !precedes(Setter, Setup.Statement) && runTogether(Run.Code, Setup.Statement, Setter);
  });
}

void SetupRule::add(Site Found, const std::string &Lines) {
  Found.Where = (Setup.GoesBefore ? Setup.Statement : Setup.Start).span();
  Found.Confidence = Setup.Doubt.empty() && Found.Advice.empty() ? Fix::Exact : Fix::Review;
  if (Found.Advice.empty())
    Found.Advice = Setup.Doubt;
  Found.Edits.push_back(Setup.GoesBefore ? insertBefore(Setup.Statement, Lines, Run.Files)
                                         : insertAfter(Setup.Statement, Lines, Run.Files));
  Run.Sites.push_back(std::move(Found));
}

void SetupRule::addClipControl() {
  if (Run.Linked.clipRangeOf(Setup.Start.unit()) == ClipRange::ZeroToOne)
    return;
  Site Found{.Rule = "clip-range",
             .Direction = Polarity::Forward,
             .Message = "without glClipControl, clip z runs from -1 to 1 and reverse-Z gains no precision "
                        "(it needs OpenGL 4.5 or an extension, which macOS, OpenGL ES and WebGL may lack)",
             .Advice = Clip.doubt()};
  if (Run.Mode == Command::Check && Found.Advice.empty())
    Found.Advice = "Add it together with projections and shaders that take clip z to run from 0 to 1.";
  const std::string Lines = Clip.guard(Found.Edits) + Clip.call(Clip.mode(ClipRange::ZeroToOne));
  add(std::move(Found), Lines);
}

/// With some call in the program, the default may never be relied on, so `check` cannot object to it.
void SetupRule::addClearValue() {
  Site Found{.Rule = "clear-depth",
             .Message = "OpenGL clears depth to 1 by default, which is nearest under reverse-Z"};
  bool IsNeeded = false;
  for (const unsigned Program : Setup.Programs) {
    const std::vector<Node> Setters =
        callsIn(Run, {Program}, {"glClearDepth", "glClearDepthf", "glClearDepthdNV"});
    const auto UsesDefault = [&](Node Clear) {
      return clearsDepth(Clear) && llvm::none_of(Setters, [&](Node Setter) {
               return precedes(Setter, Clear) && runTogether(Run.Code, Setter, Clear);
             });
    };
    if (isSetAtOnce(Setters) || llvm::none_of(callsIn(Run, {Program}, {"glClear"}), UsesDefault))
      continue;
    IsNeeded = true;
    if (Setters.empty())
      Found.Direction = Polarity::Forward;
  }
  if (IsNeeded)
    add(std::move(Found), Clip.clearDepth("0.0"));
}

void SetupRule::addDepthTest() {
  Site Found{
      .Rule = "compare-op",
      .Message =
          "OpenGL tests depth with GL_LESS by default, which keeps the farther surface under reverse-Z"};
  bool IsNeeded = false;
  for (const unsigned Program : Setup.Programs) {
    const std::vector<Node> Setters = callsIn(Run, {Program}, {"glDepthFunc"});
    const auto UsesDefault = [&](Node Enable) {
      // A capability in a variable may be the depth test.
      const bool MayEnable = enablesDepthTest(Enable) || !Enable.argument(0).text().starts_with("GL_");
      return MayEnable &&
             llvm::none_of(Setters, [&](Node Setter) { return runTogether(Run.Code, Setter, Enable); });
    };
    if (isSetAtOnce(Setters) || llvm::none_of(callsIn(Run, {Program}, {"glEnable"}), UsesDefault))
      continue;
    IsNeeded = true;
    if (Setters.empty())
      Found.Direction = Polarity::Forward;
  }
  if (IsNeeded)
    add(std::move(Found), Clip.style().call(Clip.function("glDepthFunc"), "GL_GREATER"));
}

/// Sets the new lines off as a paragraph, with a comment that says what they are for.
static void introduce(Analysis &Run, const GlSetup &Setup, std::span<Site> Added) {
  if (Added.empty() || Added.front().Rule != "clip-range")
    return;
  const std::string Comment = "// Reverse-Z: depth runs from 1 at the near plane to 0 at the far plane.";
  const SourceFile &File = Run.Files.around(Setup.Statement.span());
  std::vector<Edit> &Edits = Added.front().Edits;
  Edits.insert(Edits.end() - 1, Setup.GoesBefore ? insertBefore(Setup.Statement, Comment, Run.Files)
                                                 : insertAfter(Setup.Statement, "\n" + Comment, Run.Files));
  if (Setup.GoesBefore && Edits.back().Where.Begin < File.lineStart(Setup.Statement.span().Begin))
    Added.back().Edits.push_back(insertBefore(Setup.Statement, "", Run.Files));
}

void findImplicitGlState(Analysis &Run) {
  for (const GlSetup &Setup : findGlSetups(Run)) {
    const size_t First = Run.Sites.size();
    SetupRule Rule(Run, Setup);
    Rule.addClipControl();
    Rule.addClearValue();
    Rule.addDepthTest();
    introduce(Run, Setup, std::span(Run.Sites).subspan(First));
    if (Run.Mode == Command::Migrate && Run.Settings.KeepShadowForward)
      pinShadowPasses(Run, Setup);
  }
}

} // namespace revz
