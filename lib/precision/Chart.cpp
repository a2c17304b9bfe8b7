#include "lib/precision/Chart.h"

#include "lib/precision/Steps.h"

#include <llvm/Support/FormatVariadic.h>

namespace revz {

double chartedEnd(Planes Range) { return std::isfinite(Range.Far) ? Range.Far : Range.Near * 1e7; }

std::vector<double> LogAxis::decades(int Most) const {
  const auto First = static_cast<int>(std::ceil(std::log10(Low) - 1e-9));
  const auto Last = static_cast<int>(std::floor(std::log10(High) + 1e-9));
  std::vector<double> Values;
  for (int Power = First; Power <= Last; Power += (Last - First) / Most + 1)
    Values.push_back(std::pow(10.0, Power));
  return Values.size() < 2 ? std::vector{Low, High} : Values;
}

LogAxis stepAxis(Planes Range) {
  const double End = chartedEnd(Range);
  const double Finest = DepthBuffer({Mapping::Reversed, D32F}, Range).stepAt(Range.Near);
  const double Coarsest = std::min(End, DepthBuffer({Mapping::Forward, D16}, Range).stepAt(End));
  return {std::pow(10.0, std::floor(std::log10(Finest))), std::pow(10.0, std::ceil(std::log10(Coarsest)))};
}

namespace {
struct Curve {
  Scheme Kind;
  char Mark;
  const char *Label;
};
} // namespace

std::string terminalChart(Planes Range) {
  constexpr int Width = 67;
  constexpr int Margin = 10;
  std::vector<Curve> Curves{{{Mapping::Forward, D16}, '#', "d16"},
                            {{Mapping::Forward, D24}, 'o', "d24, forward-d32f"},
                            {{Mapping::Reversed, D32F}, '*', "reversed-d32f"}};
  if (std::isfinite(Range.Far))
    Curves.insert(Curves.begin(), {{Mapping::Logarithmic, D24}, '.', "log-d24"});

  const LogAxis Distances{Range.Near, chartedEnd(Range)};
  const LogAxis Steps = stepAxis(Range);
  const std::vector<double> Labels = Steps.decades(16);
  const LogAxis Rows{Labels.front(), Labels.back()};
  const size_t RowsPerLabel = Labels.size() <= 8 ? 2 : 1;
  std::vector<std::string> Grid((Labels.size() - 1) * RowsPerLabel + 1, std::string(Width, ' '));
  std::string Legend;
  for (const Curve &Drawn : Curves) {
    const DepthBuffer Buffer(Drawn.Kind, Range);
    for (int Column = 0; Column < Width; ++Column) {
      const double Step = Buffer.stepAt(Distances.valueAt((Column + 0.5) / Width));
      const double Row = std::round(Rows.place(Step) * static_cast<double>(Grid.size() - 1));
      if (Row >= 0 && Row < static_cast<double>(Grid.size()))
        Grid[static_cast<size_t>(Row)][Column] = Drawn.Mark;
    }
    Legend += llvm::formatv("   {0} {1}", Drawn.Mark, Drawn.Label);
  }

  std::string Chart = llvm::formatv("{0,9}\n", "step");
  for (size_t Row = Grid.size(); Row-- > 0;)
    Chart += llvm::formatv("{0,9} |{1}\n", Row % RowsPerLabel ? "" : rounded(Labels[Row / RowsPerLabel]),
                           llvm::StringRef(Grid[Row]).rtrim());
  std::string Ruler = std::string(Margin, ' ') + std::string(Width + 1, '-');
  std::string Numbers = " distance";
  for (const double Distance : Distances.decades(7)) {
    const size_t Column = Margin + std::lround(Distances.place(Distance) * Width);
    Ruler[Column] = '+';
    const std::string Label = rounded(Distance);
    Numbers.resize(std::max(Numbers.size() + 1, Column - Label.size() / 2), ' ');
    Numbers += Label;
  }
  return Chart + Ruler + '\n' + Numbers + "\n\n        " + Legend + '\n';
}

} // namespace revz
