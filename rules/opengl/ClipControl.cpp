#include "rules/opengl/ClipControl.h"

#include "lib/links/Access.h"
#include "lib/source/Words.h"
#include "rules/ProjectApis.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace revz {

static bool includesAny(const std::vector<Node> &Includes, const std::vector<std::string> &Parts) {
  return llvm::any_of(Includes, [&](Node Include) {
    return llvm::any_of(
        Parts, [&](const std::string &Part) { return llvm::StringRef(Include.text()).contains(Part); });
  });
}

static bool isCalledIn(const Unit &Host, const std::vector<std::string> &Patterns) {
  return llvm::any_of(Patterns, [&](const std::string &Pattern) {
    return llvm::any_of(expandNames(Pattern),
                        [&](const std::string &Name) { return !Host.named(Name).empty(); });
  });
}

ClipControl::ClipControl(Analysis &Run, const GlSetup &Setup, Node Place)
    : Run(Run), Setup(Setup), Place(Place), Style(Place, Run.Files) {
  for (const Unit *Host : Run.Linked.unitsIncludedBy(Place.unit()))
    llvm::append_range(Includes, Host->root().children(Op::Include));
  for (const ApiTable &Table : Run.shared<ProjectApis>().tables())
    for (const TableEntry &Library : Table.section("gl-library"))
      if (includesAny(Includes, Library.list("includes")) ||
          isCalledIn(Place.unit(), Library.list("loads")) || isCalledIn(Place.unit(), Library.list("binds")))
        Libraries.push_back(&Library);
  const bool HasDesktop =
      includesAny(Includes, {"glew.h", "gl3w.h", "GL/gl", "glad/gl.h", "glad.h", "opengl.h"});
  IsEmbedded =
      mentions(Setup.Start.text(), {"gles"}) || (!HasDesktop && includesAny(Includes, {"GLES", "gles"}));
  const bool DeclaresAll = fromLibrary("declares") == "all";
  IsDeclared = !IsEmbedded && (DeclaresAll || isCore() || headersDeclareIt());
  IsDirect = !IsEmbedded && (DeclaresAll || isCore());
}

std::string ClipControl::fromLibrary(std::string_view Key) const {
  for (const TableEntry *Library : Libraries)
    if (!Library->text(Key).empty())
      return fillIn(Library->text(Key),
                    {{"{function}", IsEmbedded ? "glClipControlEXT" : "glClipControl"},
                     {"{extension}", IsEmbedded ? "GL_EXT_clip_control" : "GL_ARB_clip_control"}});
  return {};
}

/// Whether each program needs OpenGL 4.5 already, as it calls a function that came with it.
bool ClipControl::isCore() const {
  return llvm::all_of(Setup.Programs, [&](unsigned Program) {
    const std::vector<Node> Calls =
        callsIn(Run, {Program},
                {"glCreateBuffers", "glCreateTextures", "glCreateFramebuffers", "glCreateVertexArrays",
                 "glCreateRenderbuffers", "glBindTextureUnit"});
    // A context of an older version may have those through an extension.
    const auto AsksForLess = [&](Node Hint) {
      const double Version = Run.Code.constantOf(Hint.argument(1)).value_or(0);
      return mentions(Hint.argument(0).text(), {"major"})
                 ? Version < 4
                 : mentions(Hint.argument(0).text(), {"minor"}) && Version < 5;
    };
    return !Calls.empty() &&
           llvm::none_of(callsIn(Run, {Program}, {"glfwWindowHint", "SDL_GL_SetAttribute"}), AsksForLess);
  });
}

bool ClipControl::headersDeclareIt() const {
  const auto Declares = [](const std::string &Text) {
    return Text.find("PFNGLCLIPCONTROLPROC") != std::string::npos;
  };
  return llvm::any_of(Includes, [&](Node Include) {
    if (!mentions(Include.text(), {"glad", "glcorearb", "glext"}))
      return false;
    const std::vector<std::string> &Copies = Run.Files.libraryHeaders(std::string(Include.text()));
    return !Copies.empty() && llvm::all_of(Copies, Declares);
  });
}

std::string ClipControl::mode(ClipRange Range) const {
  const bool IsZeroToOne = Range == ClipRange::ZeroToOne;
  const std::string Name = IsZeroToOne ? "GL_ZERO_TO_ONE" : "GL_NEGATIVE_ONE_TO_ONE";
  return IsDeclared ? Name : (IsZeroToOne ? "0x935F /* " : "0x935E /* ") + Name + " */";
}

std::string ClipControl::function(const std::string &Name) const {
  const Node Sibling = findIn(Place.enclosing(Op::Function), [](Node Call) {
    return Call.is(Op::Call) && isOneOf(Call.text(), {"glEnable", "glClear", "glClearColor", "glViewport"});
  });
  if (!Sibling || Sibling[0].is(Op::Empty) || Sibling.has(FromMacro))
    return Name;
  return std::string(Run.Files.text({Sibling.span().Path, Sibling.span().Begin, Sibling.token().Begin})) +
         Name;
}

std::string ClipControl::clearDepth(const std::string &Value) const {
  const bool HasOnlyFloatForm =
      IsEmbedded || (!fromLibrary("needs").empty() && !includesAny(Includes, {"Functions_"}));
  return Style.call(function(HasOnlyFloatForm ? "glClearDepthf" : "glClearDepth"),
                    HasOnlyFloatForm ? fillIn(Value, {{".0", ".0f"}}) : Value);
}

std::string ClipControl::call(const std::string &Mode) const {
  const std::string Arguments = (IsEmbedded ? "0x8CA1 /* GL_LOWER_LEFT */, " : "GL_LOWER_LEFT, ") + Mode;
  if (IsDirect || fromLibrary("lookup").empty())
    return Style.call(function("glClipControl"), Arguments);
  std::string Type = "PFNGLCLIPCONTROLPROC", Lines;
  if (!IsDeclared) {
    const std::string Convention = fromLibrary("convention");
    Type = "ClipControlProc";
    Lines = "typedef void (" +
            (!Convention.empty() ? Convention
             : IsEmbedded        ? "GL_APIENTRY"
                                 : "APIENTRY") +
            " *" + Type + ")(GLenum origin, GLenum depth);\n";
  }
  const std::string Declared = Place.unit().info().Lang == Language::C ? Type : "auto";
  return Lines + Declared + " clipControl = (" + Type + ")" + fromLibrary("lookup") + ";\n" +
         Style.call("clipControl", Arguments);
}

/// The program's own way to give up when OpenGL does not load, if that is one message and an exit.
static std::optional<std::string> ownFailure(Analysis &Run, Node Handler, const std::string &Message) {
  const Node Body = Handler[1];
  const Node Text = findIn(Body, [](Node Part) { return Part.is(Op::String); });
  const Node Last = Body.is(Op::Block) ? Body[Body.size() - 1] : Body;
  const bool Exits =
      Last.is(Op::Return) || Last.is(Op::Unary, "throw") || mentions(Last.text(), {"exit", "abort", "fatal"});
  const auto SaysMore = [&](Node Part) {
    return Part.has(FromMacro) || (Part != Text && Part.is(Op::String)) ||
           (Part.is(Op::Call) && mentions(Part.text(), {"geterror"})) ||
           (Part == Text && mentions(Part.text(), {"%", "{"}));
  };
  if (!Text || !Exits || findIn(Body, SaysMore))
    return std::nullopt;
  const std::string Old(Run.Files.text(Text.span()));
  const std::string New = "\"" + Message + (Old.ends_with("\\n\"") ? "\\n\"" : "\"");
  std::string Lines;
  for (const Node Statement : Body.is(Op::Block) ? argumentsOf(Body) : std::vector{Body}) {
    std::string Line = fillIn(std::string(Run.Files.text(Statement.span())), {{Old, New}});
    if (Line.find('\n') != std::string::npos)
      return std::nullopt;
    Lines += (Lines.empty() ? "" : "\n") + Line + (Line.ends_with(';') ? "" : ";");
  }
  return Lines;
}

std::string ClipControl::failure(const std::string &Message, std::vector<Edit> &Edits) const {
  if (const std::optional<std::string> Own = ownFailure(Run, Setup.Failure, Message))
    return *Own;
  if (const std::string Fatal = fromLibrary("fail"); !Fatal.empty())
    return fillIn(Fatal, {{"{message}", Message}});
  addInclude(Run, Place, "stdio.h", Edits);
  addInclude(Run, Place, "stdlib.h", Edits);
  return Style.call("fputs", "\"" + Message + "\\n\", stderr") + "\n" + Style.call("exit", "EXIT_FAILURE");
}

std::string ClipControl::guard(std::vector<Edit> &Edits) const {
  if (const std::string Header = fromLibrary("needs"); !Header.empty())
    addInclude(Run, Place, Header, Edits);
  const std::string Test = fromLibrary("test"), Lookup = fromLibrary("lookup");
  if (isCore() || (Test.empty() && Lookup.empty()))
    return {};
  const std::string Message = IsEmbedded ? "Reverse-Z needs GL_EXT_clip_control"
                                         : "Reverse-Z needs OpenGL 4.5 or GL_ARB_clip_control";
  return Style.block("if (!" + (Test.empty() ? Lookup : Test) + ")", failure(Message, Edits)) + "\n";
}

std::string ClipControl::doubt() const {
  if (IsEmbedded)
    return "OpenGL ES and WebGL have clip control only through EXT_clip_control, which many devices lack.";
  if (!IsDirect && fromLibrary("lookup").empty())
    return "Load glClipControl as the program loads its other functions, and stop if the driver lacks it.";
  if (!isCore() && fromLibrary("test").empty())
    return "Also test for OpenGL 4.5 or GL_ARB_clip_control: a function's address does not show that it "
           "works.";
  return {};
}

} // namespace revz
