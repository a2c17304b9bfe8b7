#include "lib/flow/Origins.h"
#include "lib/links/Access.h"
#include "lib/source/Words.h"
#include "rules/ProjectApis.h"
#include "rules/formats/Formats.h"
#include "rules/opengl/Setup.h"

#include <llvm/ADT/IntEqClasses.h>
#include <llvm/ADT/STLExtras.h>
#include <set>

namespace revz {

namespace {

/// The uses that choose one family of formats in one program.
using Group = std::vector<const FormatUse *>;

class FormatRule {
public:
  explicit FormatRule(Analysis &Run) : Run(Run), All(findFormatUses(Run)) {}
  void run();

private:
  void addPreferences(const FormatUse &First, const Preferences &Order);
  void addGroup(Group Uses);
  void upgrade(const Group &Uses);
  void addWindowNotes();
  bool isFallback(Node Name) const;
  bool hasWiderFormat(const FormatUse &Use) const;
  Node biasFor(Node Name, bool InShadowsToo);
  Node blitToWindow(Node Name) const;
  void weighDoubts(const Group &Uses, Site &Found);

  Analysis &Run;
  FormatUses All;
  std::optional<std::vector<Node>> Biases;
};

} // namespace

static Site siteAt(Node Name) {
  return {.Rule = "depth-format",
          .Where = Name.span(),
          .Direction = Polarity::Neither,
          .Level = Severity::Warning,
          .AffectsPicture = false,
          .Message = "`" + std::string(Name.text()) + "` is fixed point, where reverse-Z gains no precision",
          .Confidence = Fix::Exact};
}

static Site noteAt(Node Place, std::string Message, std::string Advice) {
  Site Note = siteAt(Place);
  Note.Level = Severity::Note;
  Note.Confidence = Fix::None;
  Note.Message = std::move(Message);
  Note.Advice = std::move(Advice);
  return Note;
}

static constexpr const char *LeaveTheWindow =
    "To gain precision, draw the scene into a framebuffer with a GL_DEPTH_COMPONENT32F attachment and blit "
    "its "
    "colour to the window. `revz explain depth-format` has the steps.";

static bool isSixteenBit(const FormatUse &Use) { return hasWord(Use.Name.text(), {"16"}); }

static void addEdits(const FormatUse &Use, Site &Found) {
  Found.Edits.push_back({Use.Name.token(), {Use.Float}});
  // OpenGL wants a pixel type that suits the format, even with no pixels.
  const std::string Type = Use.Family->text("type");
  if (!Type.empty() && Use.Name.parent().is(Op::Call))
    for (const Node Argument : argumentsOf(Use.Name.parent()))
      if (Argument.text().starts_with("GL_UNSIGNED_"))
        Found.Edits.push_back({Argument.token(), {Type}});
}

/// A constant bias that is not zero, in the same program.
Node FormatRule::biasFor(Node Name, bool InShadowsToo) {
  if (!Biases) {
    Biases.emplace();
    for (const ApiValue &Bias : Run.shared<ProjectApis>().withRole("bias"))
      for (const Origin &Source : originsOf(Run.Code, Bias.Value))
        if (Run.Code.constantOf(Source.Value) != 0 && !Source.Value.is(Op::List) &&
            llvm::none_of(Source.Path, [&](Node Step) {
              return Step.is(Op::Param) && Step.initializer() == Source.Value;
            }))
          Biases->push_back(Run.Linked.spaceOf(Bias.Place) == Space::Shadow ? Bias.Place : Source.Value);
  }
  for (const Node Bias : *Biases)
    if (Run.Linked.inOneProgram(Bias.unit(), Name.unit()) &&
        (InShadowsToo || Run.Linked.spaceOf(Bias) != Space::Shadow))
      return Bias;
  return {};
}

/// A blit of depth, unless both of its framebuffers are seen to be the program's own.
Node FormatRule::blitToWindow(Node Name) const {
  const std::vector<unsigned> Programs = Run.Linked.programsOf(Name.unit());
  for (const Node Blit : callsIn(Run, Programs, {"glBlitFramebuffer", "glBlitNamedFramebuffer"})) {
    if (!findIn(Blit, [](Node Part) { return Part.text() == "GL_DEPTH_BUFFER_BIT"; }))
      continue;
    Node Read, Drawn;
    for (const Node Bind : Blit.parent().children(Op::Call)) {
      if (Bind.text() != "glBindFramebuffer" || !precedes(Bind, Blit))
        continue;
      Read = Bind.argument(0).text() == "GL_DRAW_FRAMEBUFFER" ? Read : Bind.argument(1);
      Drawn = Bind.argument(0).text() == "GL_READ_FRAMEBUFFER" ? Drawn : Bind.argument(1);
    }
    if (Blit.text() == "glBlitNamedFramebuffer")
      std::tie(Read, Drawn) = std::pair(Blit.argument(0), Blit.argument(1));
    if (!Read || !Drawn || Run.Code.constantOf(Read) == 0 || Drawn.is(Op::Number) || Read.is(Op::Number))
      return Blit;
  }
  return {};
}

static bool readsBytes(Node Function) {
  return !!findIn(Function,
                  [](Node Part) { return mentions(Part.text(), {"usage_staging", "heap_type_readback"}); });
}

void FormatRule::weighDoubts(const Group &Uses, Site &Found) {
  const FormatUse &First = *Uses.front();
  const auto Doubt = [&](Node Where, std::string What, std::string Advice) {
    Found.Confidence = Fix::Review;
    Found.Advice = std::move(Advice);
    Found.Because.push_back({Where.span(), std::move(What)});
  };
  const bool HasShadows =
      llvm::any_of(Uses, [&](const FormatUse *Use) { return Run.Linked.spaceOf(Use->Name) != Space::Scene; });
  if (const Node Bias = biasFor(First.Name, HasShadows))
    Doubt(Bias, "a constant depth bias is in use",
          "A constant bias changes its unit with the format: tune it again after the change.");
  for (const FormatUse &Test : All.Fixed) {
    const Node Parent = Test.Name.parent();
    const bool IsTested = Parent.is(Op::Case) || Parent.is(Op::Binary, "==") || Parent.is(Op::Binary, "!=");
    if (IsTested && Test.Name.text() == First.Name.text() &&
        Run.Linked.inOneProgram(Test.Name.unit(), First.Name.unit()) &&
        !findIn(functionAround(Parent), [&](Node Other) { return Other.text() == Test.Float; }))
      Doubt(Test.Name, "this test does not know the float format",
            "Make the code that tests for this format handle `" + First.Float + "` too.");
  }
  for (const FormatUse *Use : Uses)
    if (!Use->Family->text("views").empty() && readsBytes(functionAround(Use->Name)))
      Doubt(Use->Name, "the buffer may be read back here",
            "Code that reads the buffer's bytes must read floats.");
  for (const Node Copy : callsIn(Run, Run.Linked.programsOf(First.Name.unit()), {"vkCmdCopyImageToBuffer"}))
    if (findIn(functionAround(Copy), [](Node Part) { return Part.text() == "VK_IMAGE_ASPECT_DEPTH_BIT"; }))
      Doubt(Copy, "depth is read back here", "Code that reads the buffer's bytes must read floats.");
  if (const std::string Advice = First.Family->text("review"); !Advice.empty()) {
    Found.Confidence = Fix::Review;
    Found.Advice = Advice;
  }
}

/// The float format moves to the front, or joins the list there, and the others stay as fallbacks.
void FormatRule::addPreferences(const FormatUse &First, const Preferences &Order) {
  Site Found = siteAt(First.Name);
  Found.Message = "`" + std::string(First.Name.text()) +
                  "` is tried first, and in fixed point reverse-Z gains no precision";
  auto Float = llvm::find_if(Order, [&](const auto &Names) { return Names[0].text() == First.Float; });
  const bool KeepsStencil = mentions(First.Float, {"s8", "stencil"});
  if (Float == Order.end() && !KeepsStencil)
    Float = llvm::find_if(Order, [&](const auto &Names) { return All.isFloat(Names[0]); });
  weighDoubts({&First}, Found);
  if (Float != Order.end()) {
    for (auto Entry = Order.begin(); Entry <= Float; ++Entry)
      for (const Node Name : *Entry)
        Found.Edits.push_back(
            {Name.token(), {std::string((Entry == Order.begin() ? *Float : Entry[-1])[0].text())}});
  } else if (First.Name.parent().is(Op::List) && !mentions(statementOf(First.Name).detail(), {"array"})) {
    const Span Qualifier{First.Name.span().Path, First.Name.span().Begin, First.Name.token().Begin};
    Found.Edits.push_back({Qualifier.front(), {std::string(Run.Files.text(Qualifier)) + First.Float + ", "}});
    if (!statementOf(First.Name).detail().ends_with("[]") && statementOf(First.Name).detail().ends_with("]"))
      Found.Edits.clear();
  }
  if (Found.Edits.empty()) {
    Found.Confidence = Fix::None;
    Found.Advice = "Try `" + First.Float + "` first.";
  }
  Run.Sites.push_back(std::move(Found));
}

/// A format that is taken only if a float one, named before it, cannot be.
bool FormatRule::isFallback(Node Name) const {
  const Node Conditional = Name.parent().is(Op::Select) ? Name.parent() : Name.enclosing(Op::If);
  const bool IsLastResort = Name.parent().is(Op::Return);
  return (Conditional || IsLastResort) &&
         findIn(functionAround(Name) ? functionAround(Name) : Conditional, [&](Node Other) {
           return All.isFloat(Other) && (precedes(Other, Name) || isWithin(Other, Conditional));
         });
}

bool FormatRule::hasWiderFormat(const FormatUse &Use) const {
  const auto IsChosenNearby = [&](Node Other) {
    return Run.Linked.inOneProgram(Other.unit(), Use.Name.unit()) &&
           Run.Linked.spaceOf(Other) == Space::Scene &&
           (!isOnlyInspected(All, Other) || !preferencesAround(All, Other).empty());
  };
  return llvm::any_of(All.Float, IsChosenNearby) || llvm::any_of(All.Fixed, [&](const FormatUse &Other) {
           return !isSixteenBit(Other) && IsChosenNearby(Other.Name);
         });
}

void FormatRule::addGroup(Group Uses) {
  const auto IsShadows = [&](const FormatUse *Use) { return Run.Linked.spaceOf(Use->Name) == Space::Shadow; };
  // Sixteen-bit views serve colour too, and count only beside the depth format.
  std::erase_if(Uses, [&, Before = Uses](const FormatUse *Use) {
    return Use->IsView && isSixteenBit(*Use) && llvm::none_of(Before, [&](const FormatUse *Other) {
             return !Other->IsView && functionAround(Other->Name) == functionAround(Use->Name);
           });
  });
  // A pipeline must agree with the buffers that it draws to. Without pipelines, each buffer stands alone.
  const bool IsOpenGl = !Uses.empty() && !Uses.front()->Family->text("type").empty();
  const bool StandsAlone =
      IsOpenGl || (Run.Code.occurs("D3D11_BIND_DEPTH_STENCIL") && !Run.Code.occurs("DSVFormat"));
  Group Shadows, Scene;
  for (const FormatUse *Use : Uses)
    (IsShadows(Use) ? Shadows : Scene).push_back(Use);
  if (Scene.empty())
    return;
  upgrade(StandsAlone ? Scene : Uses);
  // Shadow maps that took the scene's format get the offer too. Those with a format of their own keep it.
  if (StandsAlone && !IsOpenGl && !Shadows.empty() && Run.Mode == Command::Migrate)
    upgrade(Shadows);
}

void FormatRule::upgrade(const Group &Uses) {
  const bool IsOpenGl = !Uses.front()->Family->text("type").empty();
  const FormatUse &First = **std::ranges::min_element(Uses, {}, [&](const FormatUse *Use) {
    return std::pair(Run.Linked.spaceOf(Use->Name) == Space::Shadow, Use->IsView);
  });
  if (isSixteenBit(First) && hasWiderFormat(First)) {
    Run.Sites.push_back(noteAt(First.Name, siteAt(First.Name).Message,
                               "If this buffer holds a deep scene, make it `" + First.Float + "`."));
    return;
  }
  if (const Node Blit = IsOpenGl ? blitToWindow(First.Name) : Node()) {
    Run.Sites.push_back(noteAt(
        First.Name, "this buffer is blitted to the window's, so it must stay fixed point", LeaveTheWindow));
    Run.Sites.back().Because.push_back({Blit.span(), "a blit needs the same depth format on both sides"});
    return;
  }
  Site Whole = siteAt(First.Name);
  weighDoubts(Uses, Whole);
  for (const FormatUse *Use : Uses) {
    addEdits(*Use, Whole);
    if (Run.Mode == Command::Check)
      continue;
    Site Found = siteAt(Use->Name);
    std::tie(Found.Confidence, Found.Advice, Found.Because) =
        std::tie(Whole.Confidence, Whole.Advice, Whole.Because);
    addEdits(*Use, Found);
    Run.Sites.push_back(std::move(Found));
  }
  // For `check` the family is one fault.
  if (Run.Mode == Command::Check)
    Run.Sites.push_back(std::move(Whole));
}

void FormatRule::addWindowNotes() {
  std::set<unsigned> WithOwnBuffer;
  const auto Note = [&](Node Name) {
    if (Run.Linked.spaceOf(Name) != Space::Shadow)
      for (const unsigned Program : Run.Linked.programsOf(Name.unit()))
        WithOwnBuffer.insert(Program);
  };
  llvm::for_each(All.Float, Note);
  for (const FormatUse &Use : All.Fixed)
    Note(Use.Name);
  for (const GlSetup &Setup : findGlSetups(Run))
    if (llvm::none_of(Setup.Programs, [&](unsigned Program) { return WithOwnBuffer.contains(Program); }))
      Run.Sites.push_back(noteAt(
          Setup.Start, "the scene uses the window's own depth buffer, which is fixed point", LeaveTheWindow));
}

void FormatRule::run() {
  std::map<std::pair<const TableEntry *, unsigned>, Group> Groups;
  // Programs that share a use must change together, so they count as one.
  llvm::IntEqClasses Merged;
  std::vector<std::pair<const FormatUse *, unsigned>> Chosen;
  for (const FormatUse &Use : All.Fixed) {
    if (const Preferences Order = preferencesAround(All, Use.Name); !Order.empty()) {
      if (Order[0][0] == Use.Name && Run.Linked.spaceOf(Use.Name) != Space::Shadow)
        addPreferences(Use, Order);
    } else if (!isOnlyInspected(All, Use.Name) && !isFallback(Use.Name)) {
      const std::vector<unsigned> Programs = Run.Linked.programsOf(Use.Name.unit());
      Merged.grow(Programs.back() + 1);
      for (const unsigned Program : Programs)
        Merged.join(Programs.front(), Program);
      Chosen.emplace_back(&Use, Programs.front());
    }
  }
  for (const auto &[Use, Program] : Chosen)
    Groups[{Use->Family, Merged.findLeader(Program)}].push_back(Use);
  for (const Group &Uses : llvm::make_second_range(Groups))
    addGroup(Uses);
  if (Run.Mode == Command::Migrate)
    addWindowNotes();
}

void findDepthFormats(Analysis &Run) { FormatRule(Run).run(); }

} // namespace revz
