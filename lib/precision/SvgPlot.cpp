#include "lib/precision/Chart.h"
#include "lib/precision/Steps.h"

#include <algorithm>
#include <llvm/Support/FormatVariadic.h>

namespace revz {
namespace {

struct Line {
  Scheme Kind;
  const char *Colour;
  const char *Dashes;
  const char *Label;
};

/// A framed area with distance along it. Heights run from 0 at its bottom to 1 at its top.
class Panel {
public:
  Panel(std::string &Out, Planes Range, double Top, double Height)
      : Out(Out), Range(Range), Distances{Range.Near, chartedEnd(Range)}, Top(Top), Height(Height) {}

  void drawSteps(const std::vector<Line> &Lines) {
    const LogAxis Steps = stepAxis(Range);
    drawFrame("Smallest distance that separates two surfaces (lower is better)", "step");
    for (const double Step : Steps.decades(14))
      drawLevel(Steps.place(Step), rounded(Step));
    double LegendY = Top + 12;
    for (const Line &Drawn : Lines) {
      const DepthBuffer Buffer(Drawn.Kind, Range);
      drawCurve(Drawn, [&](double Distance) { return Steps.place(Buffer.stepAt(Distance)); });
      drawPath(llvm::formatv("M{0} {1}h28", Right + 14, LegendY), Drawn.Colour, 2, Drawn.Dashes);
      drawText(Right + 48, LegendY + 4, "start", Drawn.Label);
      LegendY += 22;
    }
  }

  void drawValues(const Line &Drawn) {
    drawFrame(Drawn.Label, "depth");
    for (const double Depth : {0.0, 0.5, 1.0})
      drawLevel(Depth, rounded(Depth));
    const DepthBuffer Buffer(Drawn.Kind, Range);
    std::string Stems;
    std::string Ticks;
    double Depth = 0;
    while (Depth < 1 + 1e-9) {
      const double Place = Distances.place(Buffer.distanceAt(std::min(Depth, 1.0)));
      if (Place < 1 + 1e-9) {
        Stems += llvm::formatv("M{0:F1} {1:F1}V{2:F1}", x(Place), y(Depth), y(0));
        Ticks += llvm::formatv("M{0:F1} {1:F1}v-12", x(Place), y(0));
      }
      Depth = Buffer.valueAfter(Depth);
    }
    drawPath(Stems, "#bbbbbb", 0.5);
    drawPath(Ticks, Drawn.Colour, 1);
    drawCurve(Drawn, [&](double Distance) { return Buffer.depthAt(Distance); });
  }

private:
  static constexpr double Left = 80;
  static constexpr double Right = 700;

  static double x(double Place) { return Left + Place * (Right - Left); }
  double y(double Level) const { return Top + (1 - Level) * Height; }

  void drawPath(const std::string &Moves, const char *Colour, double Width, const char *Dashes = "none") {
    Out +=
        llvm::formatv(R"(<path d="{0}" fill="none" stroke="{1}" stroke-width="{2}" stroke-dasharray="{3}"/>)",
                      Moves, Colour, Width, Dashes);
    Out += '\n';
  }

  void drawText(double X, double Y, const char *Anchor, const std::string &Text,
                const char *Weight = "normal") {
    Out += llvm::formatv(R"(<text x="{0:F1}" y="{1:F1}" text-anchor="{2}" font-weight="{3}">{4}</text>)", X,
                         Y, Anchor, Weight, Text);
    Out += '\n';
  }

  void drawLevel(double Level, const std::string &Label) {
    drawPath(llvm::formatv("M{0} {1:F1}H{2}", Left, y(Level), Right), "#e4e4e4", 1);
    drawText(Left - 8, y(Level) + 4, "end", Label);
  }

  void drawFrame(const std::string &Title, const std::string &Quantity) {
    drawText(Left, Top - 14, "start", Title, "bold");
    drawText(Left - 8, Top - 14, "end", Quantity);
    for (const double Distance : Distances.decades(10)) {
      const double X = x(Distances.place(Distance));
      drawPath(llvm::formatv("M{0:F1} {1}V{2}", X, Top, y(0) + 4), "#e4e4e4", 1);
      drawText(X, y(0) + 18, "middle", rounded(Distance));
    }
    drawText(Right + 48, y(0) + 18, "start", "distance");
  }

  void drawCurve(const Line &Drawn, llvm::function_ref<double(double)> LevelAt) {
    constexpr int Samples = 620;
    std::string Moves;
    bool PenDown = false;
    for (int Sample = 0; Sample < Samples; ++Sample) {
      const double Place = (Sample + 0.5) / Samples;
      const double Level = LevelAt(Distances.valueAt(Place));
      const bool Visible = Level >= 0 && Level <= 1;
      if (Visible)
        Moves += llvm::formatv("{0}{1:F1} {2:F1}", PenDown ? 'L' : 'M', x(Place), y(Level));
      PenDown = Visible;
    }
    drawPath(Moves, Drawn.Colour, 2, Drawn.Dashes);
  }

  std::string &Out;
  Planes Range;
  LogAxis Distances;
  double Top;
  double Height;
};

} // namespace

std::string svgPlot(Planes Range) {
  // Okabe and Ito's colours, which stay apart under colour blindness.
  std::vector<Line> Lines{{{Mapping::Forward, D16}, "#cc79a7", "none", "d16, either direction"},
                          {{Mapping::Forward, D24}, "#d55e00", "none", "d24, either direction"},
                          {{Mapping::Forward, D32F}, "#000000", "2 5", "forward-d32f"},
                          {{Mapping::ReversedGl, D32F}, "#e69f00", "7 3", "reversed-gl-d32f"},
                          {{Mapping::ReversedInfinite, D32F}, "#56b4e9", "none", "reversed-infinite-d32f"},
                          {{Mapping::Reversed, D32F}, "#0072b2", "none", "reversed-d32f"}};
  if (std::isfinite(Range.Far))
    Lines.insert(Lines.begin() + 4, {{Mapping::Logarithmic, D24}, "#009e73", "none", "log-d24"});

  std::string Out = llvm::formatv(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="920" height="860" viewBox="0 0 920 860" font-family="sans-serif" font-size="13">
<rect width="920" height="860" fill="white"/>
<text x="80" y="30" font-size="18" font-weight="bold">Depth precision with near {0} and far {1}</text>
)",
      inFull(Range.Near), inFull(Range.Far));
  Panel(Out, Range, 72, 360).drawSteps(Lines);
  // A real format's millions of ticks would be a solid bar, so these have the same layout with few bits.
  Panel(Out, Range, 500, 130)
      .drawValues(
          {{Mapping::Forward, {7}}, "#d55e00", "none", "Forward, a tick at each value of a 7-bit UNORM"});
  Panel(Out, Range, 696, 130)
      .drawValues({{Mapping::Reversed, {2, 6}},
                   "#0072b2",
                   "none",
                   "Reversed, a tick at each value of a float with as many values"});
  return Out + "</svg>\n";
}

} // namespace revz
