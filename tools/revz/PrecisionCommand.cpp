#include "tools/revz/PrecisionCommand.h"

#include "lib/precision/Chart.h"
#include "lib/precision/Steps.h"
#include "lib/source/Error.h"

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
    if (!(Distance >= Range.Near && Distance <= Range.Far && std::isfinite(Distance)))
      throw Error(llvm::formatv("--at {0} is not between the planes ({1} and {2})", inFull(Distance),
                                inFull(Range.Near), inFull(Range.Far)));
  return Range;
}

static void writePlot(const std::string &Path, Planes Range) {
  if (!llvm::StringRef(Path).ends_with_insensitive(".svg"))
    throw Error("--plot writes SVG, so its file must end in .svg: " + Path);
  if (llvm::Error Problem = llvm::writeToOutput(Path, [&](llvm::raw_ostream &Out) {
        Out << svgPlot(Range);
        return llvm::Error::success();
      }))
    throw Error("cannot write " + llvm::toString(std::move(Problem)));
}

Exit runPrecision(const PrecisionOptions &Options) {
  if (Options.Gap && !(*Options.Gap > 0 && std::isfinite(*Options.Gap)))
    throw Error("--gap must be a distance greater than 0, not " + inFull(*Options.Gap));
  const Planes Range = givenPlanes(Options);
  const StepQuery Query{Range, schemesFor(Range),
                        Options.Distances.empty() ? sampleDistances(Range) : Options.Distances, Options.Gap};
  if (!Options.Plot.empty())
    writePlot(Options.Plot, Range);
  if (Options.Format == "json")
    llvm::outs() << llvm::formatv("{0:2}\n", llvm::json::Value(stepsAsJson(Query)));
  else
    llvm::outs() << "Near " << inFull(Range.Near) << ", far " << inFull(Range.Far)
                 << ". Surfaces less than a step apart can get the same depth, and fight.\n\n"
                 << stepTable(Query) << '\n'
                 << terminalChart(Range);
  return Exit::Done;
}

} // namespace revz
