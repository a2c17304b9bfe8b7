#include "lib/values/Trace.h"

#include "lib/source/Platform.h"
#include "lib/source/Words.h"
#include "lib/values/Evaluator.h"
#include "lib/values/HostFunctions.h"

#include <deque>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>

namespace revz {

namespace {

struct EntryPoint {
  Entry Start;
  const ShaderScope *Scope;
  Interface Outputs;
};

class Tracer {
public:
  Tracer(const Program &Code, const UnitList &Units, PipelineOf Pipeline, Flow &Out)
      : Code(Code), Units(Units), Pipeline(Pipeline), Out(Out) {}

  void traceShaders();
  void forgetFollowedCalls();
  void traceHost();

private:
  void collectEntryPoints(const Unit &Shader, const ShaderScope &Scope);
  void linkStagesByType();
  void evaluateEntryPoint(EntryPoint &Point);
  Interface evaluate(EvaluationPlan Plan);

  const Program &Code;
  const UnitList &Units;
  PipelineOf Pipeline;
  Flow &Out;
  std::map<const Unit *, std::vector<EntryPoint>> EntryPoints;
  std::map<const Unit *, std::vector<const Unit *>> StagesInOtherFiles;
  std::set<Node> InlinedFunctions;
  std::unordered_set<Node> InlinedCalls;
};

} // namespace

static void collectMeanings(Node Declaration, const ShaderScope &Scope, bool IsOutput,
                            std::set<Meaning> &Found) {
  if (Declaration.tag("semantic"))
    Found.insert(meaningOf(Declaration, IsOutput));
  const std::string_view Element = elementOf(Declaration.detail());
  const auto Record = Scope.Types.find(Element.empty() ? Declaration.detail() : Element);
  if (Record != Scope.Types.end())
    for (const Node Field : Record->second.children(Op::Var))
      if (Field.tag("semantic"))
        Found.insert(meaningOf(Field, IsOutput));
}

/// The stage that an HLSL function's signature implies, or none if it is no entry point.
static std::optional<Stage> stageBySignature(Node Function, const ShaderScope &Scope) {
  std::set<Meaning> Inputs, Outputs;
  collectMeanings(Function, Scope, true, Outputs);
  std::optional<Stage> ByParameter;
  for (const Node Parameter : Function.children(Op::Param)) {
    // A surface shader's vertex function changes a position that Unity has yet to project.
    if (Function.unit().info().Engine == Dialect::Unity && Parameter.tag("inout") &&
        !baseNameOf(Parameter.detail()).ends_with("Stream"))
      return std::nullopt;
    collectMeanings(Parameter, Scope, Parameter.has(Reference), Parameter.has(Reference) ? Outputs : Inputs);
    const std::string_view Type = baseNameOf(Parameter.detail());
    if (Type.ends_with("Stream"))
      ByParameter = Stage::Geometry;
    else if (Type.ends_with("Patch"))
      ByParameter = Type == "InputPatch" ? Stage::TessControl : Stage::TessEvaluation;
  }
  if (Function.tag("numthreads"))
    return Outputs.contains(Meaning::Position) ? Stage::Mesh : Stage::Compute;
  if (ByParameter)
    return ByParameter;
  if (Outputs.contains(Meaning::Position))
    return Stage::Vertex;
  if (Outputs.contains(Meaning::Colour) || Outputs.contains(Meaning::FragDepth) ||
      (Outputs.empty() && !Inputs.empty()))
    return Stage::Fragment;
  return Outputs.empty() ? std::nullopt : std::optional(Stage::Vertex);
}

static std::optional<Stage> stageOf(Node Function, const ShaderScope &Scope) {
  const Unit &Shader = Function.unit();
  const std::string_view Name = Function.text();
  if (Shader.info().Engine == Dialect::Godot && isOneOf(Name, {"vertex", "fragment", "light", "sky", "fog"}))
    return Name == "vertex" ? Stage::Vertex : Stage::Fragment;
  if (Shader.info().Lang == Language::Hlsl) {
    const bool IsCalled = llvm::any_of(Shader.named(Name), [](Node Use) { return Use.is(Op::Call); });
    return IsCalled ? std::nullopt : stageBySignature(Function, Scope);
  }
  if (Name != "main")
    return std::nullopt;
  if (Shader.info().ShaderStage != Stage::Unknown)
    return Shader.info().ShaderStage;
  return !Shader.named("EmitVertex").empty()    ? Stage::Geometry
         : !Shader.named("gl_Position").empty() ? Stage::Vertex
                                                : Stage::Fragment;
}

/// In source order, so that results do not depend on hashing.
static std::vector<Node> functionsOf(const ShaderScope &Scope) {
  std::vector<Node> All;
  for (const auto &Overloads : Scope.Functions)
    llvm::append_range(All, Overloads.second);
  llvm::sort(All);
  return All;
}

void Tracer::collectEntryPoints(const Unit &Shader, const ShaderScope &Scope) {
  std::vector<EntryPoint> &Found = EntryPoints[&Shader];
  for (const Node Function : functionsOf(Scope))
    if (const std::optional<Stage> Known = stageOf(Function, Scope))
      Found.push_back({{Function, *Known, true}, &Scope, {}});
}

Interface Tracer::evaluate(EvaluationPlan Plan) {
  Evaluator Run(Out, Code, std::move(Plan));
  Run.run();
  for (const auto &[Call, Function] : Run.Inlined) {
    InlinedCalls.insert(Call);
    InlinedFunctions.insert(Function);
    Out.Entries.back().Callees.insert(Function);
  }
  return std::move(Run.Outputs);
}

/// Entry points of one file belong together if one takes the type that the other returns.
static bool takesOutputOf(Node Later, Node Earlier) {
  return llvm::any_of(Later.children(Op::Param), [&](Node Parameter) {
    return elementOf(Parameter.detail()) == Earlier.detail() && !Parameter.has(Reference);
  });
}

/// The same function is another one where its #if branches differ.
static std::pair<Span, size_t> identityOf(Node Function) {
  size_t Size = 0;
  Function.walk([&](Node Part) { Size += Part.is(Op::Call) ? Part.data().Whole.Begin : 0; });
  return {Function.token(), Size};
}

/// A file that has later stages and no first one takes it from a file beside it, which has no later ones and
/// returns the type that they take.
void Tracer::linkStagesByType() {
  std::map<llvm::StringRef, std::vector<const Unit *>> ByFolder;
  for (const auto &[Shader, Points] : EntryPoints)
    if (Points.size() > 1)
      ByFolder[llvm::sys::path::parent_path(Shader->path())].push_back(Shader);
  const auto Feeds = [&](const Unit *Earlier, const Unit *Later, Stage Giving) {
    return llvm::any_of(EntryPoints[Earlier], [&](const EntryPoint &Giver) {
      return Giver.Start.ShaderStage == Giving &&
             llvm::any_of(EntryPoints[Later], [&](const EntryPoint &Taker) {
               return takesOutputOf(Taker.Start.Function, Giver.Start.Function);
             });
    });
  };
  for (const auto &Folder : ByFolder)
    for (const Unit *Later : Folder.second)
      if (llvm::none_of(EntryPoints[Later],
                        [](const EntryPoint &Point) { return Point.Start.ShaderStage == Stage::Vertex; }))
        for (const Unit *First : Folder.second)
          if (Feeds(First, Later, Stage::Vertex) && !Feeds(First, First, Stage::Vertex)) {
            StagesInOtherFiles[First].push_back(Later);
            StagesInOtherFiles[Later].push_back(First);
          }
}

void Tracer::evaluateEntryPoint(EntryPoint &Point) {
  const Unit &Shader = Point.Start.Function.unit();
  const Stage Own = Point.Start.ShaderStage;
  EvaluationPlan Plan{.Start = Point.Start, .Scope = Point.Scope};
  std::vector<const Unit *> Partners = Own == Stage::Compute ? std::vector<const Unit *>() : Pipeline(Shader);
  // A file with a first stage and more is a pipeline of its own, and so is another like it.
  const auto Starts = [&](const Unit *Each) {
    return llvm::any_of(EntryPoints[Each],
                        [](const EntryPoint &Other) { return Other.Start.ShaderStage == Stage::Vertex; });
  };
  if (EntryPoints[&Shader].size() > 1 && Starts(&Shader))
    llvm::erase_if(Partners, Starts);
  Partners.push_back(&Shader);
  llvm::append_range(Partners, StagesInOtherFiles[&Shader]);
  Stage Nearest = Stage::Unknown;
  for (const Unit *Partner : Partners)
    for (const EntryPoint &Other : EntryPoints[Partner]) {
      const Stage Theirs = Other.Start.ShaderStage;
      Plan.Rasterizes &= Theirs <= Own || Theirs >= Stage::Mesh ||
                         (Partner == &Shader && !takesOutputOf(Other.Start.Function, Point.Start.Function));
      if (Theirs >= Own || Theirs < Nearest || Own == Stage::Mesh || Own == Stage::Compute)
        continue;
      if (Theirs > std::exchange(Nearest, Theirs))
        Plan.Producers.clear();
      if (!Other.Outputs.empty())
        Plan.Producers.push_back(&Other.Outputs);
    }
  Plan.Rasterizes &= Own != Stage::TessControl;
  Point.Outputs = evaluate(std::move(Plan));
  Out.Entries.back().Partners = std::move(Partners);
}

void Tracer::traceShaders() {
  std::deque<std::pair<const Unit *, ShaderScope>> Scopes;
  for (const Unit *Shader : Units)
    if (Shader->isShader())
      collectEntryPoints(*Shader, Scopes.emplace_back(Shader, ShaderScope(*Shader)).second);

  linkStagesByType();
  std::multimap<Stage, EntryPoint *> ByStage;
  for (auto &InUnit : EntryPoints)
    for (EntryPoint &Point : InUnit.second)
      ByStage.emplace(Point.Start.ShaderStage, &Point);
  for (const auto &Staged : ByStage)
    evaluateEntryPoint(*Staged.second);

  // What no entry point reached. Callers are written after what they call.
  std::set<std::pair<Span, size_t>> Reached;
  for (const Node Function : InlinedFunctions)
    Reached.insert(identityOf(Function));
  for (const auto &[Shader, Scope] : Scopes) {
    InlinedFunctions.clear();
    const std::vector<Node> Functions = functionsOf(Scope);
    for (const Node Function : llvm::reverse(Functions))
      if (Function.path() == Shader->path() && !InlinedFunctions.contains(Function) &&
          !stageOf(Function, Scope) && Reached.insert(identityOf(Function)).second)
        evaluate({.Start = {Function, Shader->info().ShaderStage}, .Scope = &Scope});
  }
}

void Tracer::forgetFollowedCalls() {
  std::set<std::pair<std::string_view, uint32_t>> Settled;
  const auto PlaceOf = [](Node Call) { return std::pair(Call.path(), Call.data().Whole.Begin); };
  for (const Node Call : InlinedCalls)
    Settled.insert(PlaceOf(Call));
  llvm::erase_if(Out.Unfollowed, [&](Node Call) { return !Settled.insert(PlaceOf(Call)).second; });
  for (const Node Call : Out.Unfollowed)
    Out.Common.CalledUnseen.emplace(Call.text());
}

void Tracer::traceHost() {
  const std::vector<Node> Functions = hostFunctionsWithDepth(Code, Units);
  HostScope Relevant;
  for (const Node Function : Functions)
    Relevant[Function.text()].push_back(Function);
  for (const Node Function : Functions) {
    const std::vector<Node> &Callers = Code.callersOf(Function);
    if (Callers.empty() || !llvm::all_of(Callers, [&](Node Call) { return InlinedCalls.contains(Call); }))
      evaluate({.Start = {Function}, .Relevant = &Relevant});
  }
}

void traceValues(const Program &Code, const UnitList &Units, PipelineOf Pipeline, Flow &Out) {
  // Growing by steps would copy hundreds of megabytes for a large engine. A system may refuse one
  // request for more than it has, even if little of it would be used.
  constexpr size_t TermsPerNode = 8, MostTerms = (size_t{1} << 30) / sizeof(Term);
  size_t Nodes = 0;
  for (const Unit *Each : Units)
    Nodes += Each->root().id();
  reserveHuge(Out.Terms, std::min(TermsPerNode * Nodes, MostTerms));
  Tracer Run(Code, Units, Pipeline, Out);
  Run.traceShaders();
  Run.forgetFollowedCalls();
  Run.traceHost();
}

} // namespace revz
