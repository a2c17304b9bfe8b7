#include "rules/opengl/Setup.h"

#include "lib/links/Access.h"
#include "lib/source/Words.h"
#include "rules/ProjectApis.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

bool enablesDepthTest(Node Call) {
  return Call.is(Op::Call, "glEnable") && Call.argument(0).text() == "GL_DEPTH_TEST";
}

bool clearsDepth(Node Call) {
  // A mask in a variable may hold any bit.
  return Call.is(Op::Call, "glClear") && findIn(Call.argument(0), [](Node Part) {
           return Part.size() == 0 &&
                  (Part.text() == "GL_DEPTH_BUFFER_BIT" || !Part.text().starts_with("GL_"));
         });
}

std::vector<Node> callsIn(const Analysis &Run, const std::vector<unsigned> &Programs,
                          std::initializer_list<std::string_view> Functions) {
  std::vector<Node> Calls;
  for (const std::string_view Function : Functions)
    for (const Node Call : Run.Code.named(Function))
      if (Call.is(Op::Call) &&
          llvm::any_of(Programs, [&](unsigned Each) { return Run.Linked.isIn(Call.unit(), Each); }))
        Calls.push_back(Call);
  return Calls;
}

using CallsByProgram = std::map<unsigned, std::vector<Node>>;

static void sortIntoPrograms(const Analysis &Run, Node Call, CallsByProgram &Calls) {
  for (const unsigned Program : Run.Linked.programsOf(Call.unit()))
    Calls[Program].push_back(Call);
}

/// The calls of the functions that the libraries list under Key.
static CallsByProgram libraryCalls(Analysis &Run, std::string_view Key) {
  CallsByProgram Calls;
  const auto ReleasesContext = [](Node Call) {
    return isOneOf(Call[Call.size() - 1].text(), {"nullptr", "NULL", "0", "EGL_NO_CONTEXT"}) &&
           Call.size() > 1;
  };
  for (const ApiTable &Table : Run.shared<ProjectApis>().tables())
    for (const TableEntry &Library : Table.section("gl-library"))
      for (const std::string &Pattern : Library.list(Key))
        for (const std::string &Name : expandNames(Pattern))
          for (const Node Call : Run.Code.named(Name))
            if (Call.is(Op::Call) && !ReleasesContext(Call))
              sortIntoPrograms(Run, Call, Calls);
  return Calls;
}

static Node statementInBlock(Node Place) {
  while (Place && !Place.parent().is(Op::Block))
    Place = Place.parent();
  return Place;
}

static Node nextStatement(Node Statement) { return Statement.parent()[Statement.indexInParent() + 1]; }

static bool isConditionallyCompiled(Node Statement) {
  return llvm::any_of(Statement.unit().root().children(Op::Branch), [&](Node Branch) {
    return Branch.span().contains(Statement.span()) && !Branch.span().contains(Statement.parent().span());
  });
}

static bool callsOpenGl(Node Statement) {
  return !!findIn(Statement, [](Node Call) {
    return Call.is(Op::Call) &&
           (Call.text() == "glEnable" || Call.text() == "glClear" || Call.text() == "glDepthFunc");
  });
}

static bool setsDepthState(Node Statement) {
  return enablesDepthTest(Statement) || Statement.is(Op::Call, "glDepthFunc") ||
         Statement.text().starts_with("glClearDepth");
}

/// The state is best read next to the program's own depth state, if nothing on the way there could use it.
static void moveToDepthState(const Program &Code, GlSetup &Setup) {
  const auto MayUseState = [&](Node Part) {
    return Part.is(Op::Loop) ||
           (Part.is(Op::Call) &&
            (Part.text() == "glClear" || mentions(Part.text(), {"draw"}) || !Code.calleesOf(Part).empty()));
  };
  for (Node Next = nextStatement(Setup.Statement); Next && !findIn(Next, MayUseState);
       Next = nextStatement(Next)) {
    if (setsDepthState(Next) && !isConditionallyCompiled(Next)) {
      Setup.Statement = Next;
      Setup.GoesBefore = true;
    }
    if (findIn(Next, setsDepthState))
      return;
  }
}

static void addSetupsAfter(const Program &Code, Node Call, int Hops, std::vector<GlSetup> &Setups) {
  GlSetup Setup{.Start = Call, .Statement = statementInBlock(Call)};
  const std::vector<Node> &Callers = Code.callersOf(Call.enclosing(Op::Function));
  constexpr int MaxHops = 3;
  if (Setup.Statement.is(Op::Return) && !Callers.empty() && Hops < MaxHops) {
    for (const Node Caller : Callers)
      addSetupsAfter(Code, Caller, Hops + 1, Setups);
    return;
  }
  if (!Setup.Statement)
    return;
  // `status = load();` is followed by the test of the status.
  const Node Status = Setup.Statement.is(Op::Assign) ? Setup.Statement[0] : Setup.Statement;
  const Node Next = nextStatement(Setup.Statement);
  if (!Status.is(Op::Call) && !Status.is(Op::If) && Next.is(Op::If) &&
      findIn(Next[0], [&](Node Part) { return Part.text() == Status.text(); }))
    Setup.Statement = Next;
  if (Setup.Statement.is(Op::If))
    Setup.Failure = Setup.Statement;

  if (Setup.Statement.is(Op::Return) || callsOpenGl(Setup.Statement))
    Setup.Doubt = "Put this where OpenGL is loaded and nothing has been drawn yet.";
  else if (isConditionallyCompiled(Setup.Statement))
    Setup.Doubt = "OpenGL is loaded under an #if. Every build needs this state.";
  else
    moveToDepthState(Code, Setup);
  Setups.push_back(std::move(Setup));
}

static bool runsOnce(Node Place) {
  const Node Function = Place.enclosing(Op::Function);
  const bool IsConstructor = Function.detail().empty();
  return Place.parent().parent() == Function &&
         (IsConstructor ||
          mentions(Function.text(), {"init", "setup", "start", "create", "configure", "main"}));
}

/// With no known loader, OpenGL is surely up where the program first sets depth state.
static std::optional<GlSetup> setupAtDepthState(const std::vector<Node> &Calls, bool MustRunOnce) {
  const auto First = llvm::find_if(Calls, [&](Node Call) { return !MustRunOnce || runsOnce(Call); });
  if (First == Calls.end() || !statementInBlock(*First))
    return std::nullopt;
  GlSetup Setup{.Start = *First, .Statement = statementInBlock(*First), .GoesBefore = true};
  for (const Node Statement : Setup.Statement.parent())
    if (setsDepthState(Statement) && precedes(Statement, Setup.Statement))
      Setup.Statement = Setup.Start = Statement;
  if (!MustRunOnce)
    Setup.Doubt = "The place where the context is made is not in view. Set this state there, once.";
  return Setup;
}

static std::vector<GlSetup> setupsOfProgram(const Program &Code, std::vector<Node> Loads,
                                            const std::vector<Node> &Binds,
                                            const std::vector<Node> &DepthCalls) {
  std::vector<GlSetup> Setups;
  // In Qt every class that calls OpenGL loads it, and one function starts the context.
  const auto StartsContext = [](Node Call) { return Call.enclosing(Op::Function).text() == "initializeGL"; };
  if (llvm::any_of(Loads, StartsContext))
    std::erase_if(Loads, std::not_fn(StartsContext));
  for (const Node Load : Loads)
    addSetupsAfter(Code, Load, 0, Setups);
  if (!Setups.empty())
    return Setups;
  if (const std::optional<GlSetup> Setup = setupAtDepthState(DepthCalls, /*MustRunOnce=*/true))
    return {*Setup};
  if (!Binds.empty())
    addSetupsAfter(Code, Binds.back(), 0, Setups);
  if (Setups.empty())
    if (const std::optional<GlSetup> Setup = setupAtDepthState(DepthCalls, /*MustRunOnce=*/false))
      return {*Setup};
  for (GlSetup &Setup : Setups)
    if (Binds.size() > 1 || DepthCalls.empty())
      Setup.Doubt = "Make sure that this is the context that draws, and that no framework resets the state.";
  return Setups;
}

std::vector<GlSetup> findGlSetups(Analysis &Run) {
  CallsByProgram Loads = libraryCalls(Run, "loads"), Binds = libraryCalls(Run, "binds"), DepthCalls;
  for (const char *Function : {"glDepthFunc", "glEnable", "glClearDepth", "glClearDepthf"})
    for (const Node Call : Run.Code.named(Function))
      if (Call.is(Op::Call) && setsDepthState(Call))
        sortIntoPrograms(Run, Call, DepthCalls);
  for (const CallsByProgram *Calls : {&Loads, &Binds})
    for (const unsigned Program : llvm::make_first_range(*Calls))
      DepthCalls.try_emplace(Program);

  std::map<Node, GlSetup> ByPlace;
  for (const auto &[Program, Calls] : DepthCalls) {
    for (const GlSetup &Setup : setupsOfProgram(Run.Code, Loads[Program], Binds[Program], Calls)) {
      const Unit &Host = Setup.Start.unit();
      if (Run.Linked.apiOf(Host) == ApiFamily::OpenGl && Run.Linked.usesDepth(Host) == Answer::Yes)
        ByPlace.try_emplace(Setup.Statement, Setup).first->second.Programs.push_back(Program);
    }
  }
  const auto Setups = llvm::make_second_range(ByPlace);
  return {Setups.begin(), Setups.end()};
}

} // namespace revz
