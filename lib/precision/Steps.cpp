#include "lib/precision/Steps.h"

#include "lib/precision/Chart.h"

#include <cmath>
#include <llvm/Support/Format.h>
#include <llvm/Support/FormatVariadic.h>

namespace revz {

static std::string withDigits(int Digits, double Value) {
  std::string Text;
  llvm::raw_string_ostream(Text) << llvm::format("%.*g", Digits, Value);
  return Text;
}

std::string rounded(double Value) { return inFull(std::strtod(withDigits(3, Value).c_str(), nullptr)); }

std::string inFull(double Value) { return withDigits(7, Value); }

std::vector<double> sampleDistances(Planes Range) {
  // A reversed float is finest at the far plane itself, which would flatter it.
  const double Halfway = Range.Far / 2 > Range.Near ? Range.Far / 2 : (Range.Near + Range.Far) / 2;
  const double Last = std::isfinite(Range.Far) ? Halfway : chartedEnd(Range);
  std::vector<double> Distances;
  for (auto Power = static_cast<int>(std::floor(std::log10(Range.Near))) + 1; std::pow(10.0, Power) < Last;
       ++Power)
    Distances.push_back(std::pow(10.0, Power));
  Distances.push_back(Last);
  constexpr std::ptrdiff_t Columns = 6;
  if (std::ssize(Distances) > Columns)
    Distances.erase(Distances.begin(), Distances.end() - Columns);
  return Distances;
}

std::string stepTable(const StepQuery &Query) {
  std::string Table = llvm::formatv("{0,-24}", "  step at distance");
  for (const double Distance : Query.Distances)
    Table += llvm::formatv(" {0,9}", inFull(Distance));
  if (Query.Gap)
    Table += "   " + inFull(*Query.Gap) + " apart fight from";
  Table += '\n';
  for (const Scheme &Kind : Query.Schemes) {
    const DepthBuffer Buffer(Kind, Query.Range);
    Table += llvm::formatv("  {0,-22}", Kind.name());
    for (const double Distance : Query.Distances)
      Table += llvm::formatv(" {0,9}", rounded(Buffer.stepAt(Distance)));
    if (Query.Gap) {
      const std::optional<double> From = Buffer.fightsFrom(*Query.Gap);
      Table += "   " + (From ? rounded(*From) : "never");
    }
    Table += '\n';
  }
  return Table;
}

static llvm::json::Value finiteOrNull(std::optional<double> Value) {
  return Value && std::isfinite(*Value) ? llvm::json::Value(*Value) : nullptr;
}

llvm::json::Object stepsAsJson(const StepQuery &Query) {
  llvm::json::Array Steps;
  llvm::json::Array Fights;
  for (const Scheme &Kind : Query.Schemes) {
    const DepthBuffer Buffer(Kind, Query.Range);
    for (const double Distance : Query.Distances)
      Steps.push_back(llvm::json::Object{
          {"scheme", Kind.name()}, {"distance", Distance}, {"step", finiteOrNull(Buffer.stepAt(Distance))}});
    if (Query.Gap)
      Fights.push_back(llvm::json::Object{{"scheme", Kind.name()},
                                          {"gap", *Query.Gap},
                                          {"distance", finiteOrNull(Buffer.fightsFrom(*Query.Gap))}});
  }
  llvm::json::Object Result{
      {"near", Query.Range.Near}, {"far", finiteOrNull(Query.Range.Far)}, {"steps", std::move(Steps)}};
  if (Query.Gap)
    Result["fights"] = std::move(Fights);
  return Result;
}

} // namespace revz
