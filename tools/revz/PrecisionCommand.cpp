#include "tools/revz/PrecisionCommand.h"

#include "lib/precision/Chart.h"
#include "lib/precision/Gain.h"
#include "lib/precision/Steps.h"
#include "lib/precision/UnityCameras.h"
#include "lib/report/Findings.h"
#include "lib/report/Wording.h"
#include "lib/source/Disk.h"
#include "lib/source/Error.h"
#include "tools/revz/Run.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/raw_ostream.h>

namespace revz {

static bool fitsFloat(double Value) { return std::isnormal(static_cast<float>(Value)); }

static Planes givenPlanes(const PrecisionOptions &Options) {
  const Planes Range{Options.Near.value_or(0), Options.Far.value_or(0)};
  if (!(Range.Near > 0))
    throw Error("--near must be greater than 0, not " + inFull(Range.Near));
  if (!Range.valid())
    throw Error("--far must be greater than --near (" + inFull(Range.Near) + "), not " + inFull(Range.Far));
  if (!fitsFloat(Range.Near) || !(fitsFloat(Range.Far) || std::isinf(Range.Far)))
    throw Error("--near and --far must fit a 32-bit float; for no far plane, say --far inf");
  for (const double Distance : Options.Distances)
    if (Distance < Range.Near || Distance > Range.Far)
      throw Error(llvm::formatv("--at {0} is not between the planes ({1} and {2})", inFull(Distance),
                                inFull(Range.Near), inFull(Range.Far)));
  return Range;
}

static StepQuery queryFor(Planes Range, std::vector<Scheme> Schemes, const PrecisionOptions &Options) {
  std::vector<double> Distances = Options.Distances;
  std::erase_if(Distances, [&](double Each) { return Each < Range.Near || Each > Range.Far; });
  return {Range, std::move(Schemes), Distances.empty() ? sampleDistances(Range) : Distances, Options.Gap};
}

static void writePlot(const std::string &Path, Planes Range) {
  if (Path.empty())
    return;
  if (!llvm::StringRef(Path).ends_with_insensitive(".svg"))
    throw Error("--plot writes SVG, so its file must end in .svg: " + Path);
  saveBytes(Path, svgPlot(Range));
}

static void printJson(llvm::json::Object Report) {
  llvm::outs() << llvm::formatv("{0:2}\n", llvm::json::Value(std::move(Report)));
}

static constexpr const char *WhatAStepIs =
    "Surfaces less than a step apart can get the same depth, and fight.";

static void reportOnPlanes(const PrecisionOptions &Options) {
  const Planes Range = givenPlanes(Options);
  const StepQuery Query = queryFor(Range, schemesFor(Range), Options);
  writePlot(Options.Plot, Range);
  if (Options.Format == "json")
    printJson(stepsAsJson(Query));
  else
    llvm::outs() << "Near " << inFull(Range.Near) << ", far " << inFull(Range.Far) << ". " << WhatAStepIs
                 << "\n\n"
                 << stepTable(Query) << '\n'
                 << terminalChart(Range);
}

/// Before, after, and what a float buffer would give.
static StepQuery queryFor(const Gain &Each, const PrecisionOptions &Options) {
  std::vector<Scheme> Schemes{Each.Of->Now, Each.After, {Each.After.Curve, D32F}};
  Schemes.erase(std::unique(Schemes.begin(), Schemes.end()), Schemes.end());
  return queryFor(Each.Of->Range, std::move(Schemes), Options);
}

static std::string verdictOn(const Gain &Each) {
  const std::string Now = Each.Of->Now.name(), After = Each.After.name();
  if (Each.Of->Buffer == BufferKind::Unity)
    return "Unity uses " + Now + " on OpenGL and WebGL, and " + After + " elsewhere.";
  return (Now == After ? "It is " + Now + "." : "Now " + Now + "; after `revz migrate`, " + After + ".") +
         (Each.Blocker.empty()
              ? ""
              : " To gain precision, see `revz explain depth-format`: " + Each.Blocker + ".");
}

/// Cameras of which the same is to be said share a table.
static void printCameras(const std::vector<Gain> &Gains, const PrecisionOptions &Options, const Run &State) {
  llvm::MapVector<std::string, std::string, std::map<std::string, unsigned>> PlacesByText;
  for (const Gain &Each : Gains)
    PlacesByText[printable(verdictOn(Each)) + "\n" + stepTable(queryFor(Each, Options))] +=
        llvm::formatv("{0}: near {1}, far {2}\n", printable(State.placeOf(Each.Of->Where)),
                      inFull(Each.Of->Range.Near), inFull(Each.Of->Range.Far));
  for (const auto &[Text, Places] : PlacesByText)
    llvm::outs() << Places << Text << '\n';
  llvm::outs() << WhatAStepIs << '\n';
}

static llvm::json::Object cameraAsJson(const Gain &Each, const PrecisionOptions &Options, const Run &State) {
  llvm::json::Object Result = stepsAsJson(queryFor(Each, Options));
  const Location Where = locate(Each.Of->Where, *State.Tree);
  Result["path"] = llvm::json::fixUTF8(Where.Path);
  Result["line"] = Where.Begin.Line;
  Result["before"] = Each.Of->Now.name();
  Result["after"] = Each.After.name();
  Result["blocker"] = Each.Blocker.empty() ? llvm::json::Value(nullptr) : llvm::json::fixUTF8(Each.Blocker);
  return Result;
}

static void reportOnProject(const PrecisionOptions &Options) {
  const Run State(openProject(Options.Input), Command::Migrate);
  std::vector<Camera> Cameras = State.requestedCameras();
  for (Camera &Each : findUnityCameras(State.Tree->sources()))
    if (State.Tree->isRequested(Each.Where.Path))
      Cameras.push_back(std::move(Each));
  if (Cameras.empty())
    throw Error("found no perspective camera whose planes are constants; give them with --near and --far");
  std::vector<Task> Tasks;
  if (State.standing() != Standing::Reversed)
    Tasks = State.Sorter.forMigration(State.Found.Chosen.Sites);
  State.choose(Tasks, Fix::Exact);
  const std::vector<Gain> Gains =
      gainsOf(Cameras, Tasks, /*InfiniteFar=*/false, [&](const Span &Where) { return State.placeOf(Where); });

  writePlot(Options.Plot, Gains.front().Of->Range);
  if (Options.Format != "json")
    return printCameras(Gains, Options, State);
  llvm::json::Array All;
  for (const Gain &Each : Gains)
    All.push_back(cameraAsJson(Each, Options, State));
  printJson(llvm::json::Object{{"cameras", std::move(All)}});
}

Exit runPrecision(const PrecisionOptions &Options) {
  if (Options.Gap && !(*Options.Gap > 0 && std::isfinite(*Options.Gap)))
    throw Error("--gap must be a distance greater than 0, not " + inFull(*Options.Gap));
  for (const double Distance : Options.Distances)
    if (!(Distance > 0 && std::isfinite(Distance)))
      throw Error("--at takes distances greater than 0, not " + inFull(Distance));
  if (Options.Near)
    reportOnPlanes(Options);
  else
    reportOnProject(Options);
  return Exit::Done;
}

} // namespace revz
