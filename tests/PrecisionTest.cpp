#include "lib/precision/Chart.h"
#include "lib/precision/Steps.h"

#include <gtest/gtest.h>
#include <random>

namespace revz {
namespace {

constexpr Planes Wide{0.1, 100000};
constexpr double Infinite = std::numeric_limits<double>::infinity();

TEST(Precision, MatchesTheKnownStepsAtAThousand) {
  const auto Step = [](Mapping Curve, DepthFormat Format) {
    return rounded(DepthBuffer({Curve, Format}, Wide).stepAt(1000));
  };
  EXPECT_EQ(Step(Mapping::Forward, D24), "0.596");
  EXPECT_EQ(Step(Mapping::Reversed, D24), "0.596");
  EXPECT_EQ(Step(Mapping::Forward, D32F), "0.596");
  EXPECT_EQ(Step(Mapping::Reversed, D32F), "7.28e-05");
  EXPECT_EQ(Step(Mapping::ReversedInfinite, D32F), "7.28e-05");
  EXPECT_EQ(Step(Mapping::ReversedGl, D32F), "0.298");
  EXPECT_EQ(Step(Mapping::Logarithmic, D24), "0.000823");
}

/// What the hardware would store, from the textbook formulas and the machine's own floats.
long double stored(Scheme Kind, Planes Range, long double Z) {
  const long double N = Range.Near;
  const long double F = Range.Far;
  long double Depth = N * (F - Z) / (Z * (F - N));
  if (Kind.Curve == Mapping::Forward)
    Depth = F * (Z - N) / (Z * (F - N));
  else if (Kind.Curve == Mapping::ReversedInfinite)
    Depth = N / Z;
  else if (Kind.Curve == Mapping::ReversedGl)
    Depth = 0.5L * static_cast<float>(2 * Depth - 1) + 0.5L;
  else if (Kind.Curve == Mapping::Logarithmic)
    Depth = std::log(Z / N) / std::log(F / N);
  return Kind.Format.isFloat() ? static_cast<float>(Depth)
                               : std::round(Depth * ((1 << Kind.Format.MantissaBits) - 1));
}

/// The width of the slab around Z in which every distance is stored as Z is.
double slabAround(Scheme Kind, Planes Range, double Z) {
  const auto Edge = [&](long double Outside) {
    long double Inside = Z;
    for (int Halving = 0; Halving < 80; ++Halving) {
      const long double Middle = (Inside + Outside) / 2;
      (stored(Kind, Range, Middle) == stored(Kind, Range, Z) ? Inside : Outside) = Middle;
    }
    return Inside;
  };
  return static_cast<double>(Edge(Range.Far) - Edge(Range.Near));
}

Planes randomPlanes(std::mt19937 &Random) {
  const double Near = LogAxis{0.01, 10}.valueAt(std::uniform_real_distribution()(Random));
  return {Near, Near * LogAxis{10, 1e6}.valueAt(std::uniform_real_distribution()(Random))};
}

TEST(Precision, AgreesWithABruteForceSearch) {
  std::mt19937 Random(7);
  int Compared = 0;
  for (int Round = 0; Round < 200; ++Round) {
    const Planes Range = randomPlanes(Random);
    const double Z =
        LogAxis{Range.Near, Range.Far}.valueAt(std::uniform_real_distribution(0.01, 0.99)(Random));
    for (const Scheme &Kind : schemesFor(Range)) {
      const double Step = DepthBuffer(Kind, Range).stepAt(Z);
      // A slab is centred on a value and a step lies between two, which tells once steps are large.
      if (Step > Z / 100)
        continue;
      // Rounding twice, with ties to even, makes slabs wide and narrow in turn where the second is coarser.
      const bool Uneven = Kind.Curve == Mapping::ReversedGl && stored(Kind, Range, Z) > 0.25;
      EXPECT_NEAR(slabAround(Kind, Range, Z) / Step, 1, Uneven ? 0.51 : 0.02) << Kind.name() << " at " << Z;
      ++Compared;
    }
  }
  EXPECT_GT(Compared, 1500);
}

TEST(Precision, FindsTheFirstDistanceWhereAGapIsTooSmall) {
  std::mt19937 Random(11);
  for (int Round = 0; Round < 30; ++Round) {
    const Planes Range = randomPlanes(Random);
    const double Gap = LogAxis{1e-6, 10}.valueAt(std::uniform_real_distribution()(Random));
    for (const Scheme &Kind : schemesFor(Range)) {
      const DepthBuffer Buffer(Kind, Range);
      const std::optional<double> From = Buffer.fightsFrom(Gap);
      EXPECT_EQ(From.has_value(), Buffer.largestStep() > Gap);
      EXPECT_TRUE(!From || Buffer.stepAt(*From) > Gap) << Kind.name();
      const LogAxis Before{Range.Near, From.value_or(Range.Far)};
      for (int Sample = 1; Sample < 500 && Before.High > Before.Low * 1.001; ++Sample)
        ASSERT_LE(Buffer.stepAt(Before.valueAt(Sample / 500.0)), Gap) << Kind.name();
    }
  }
}

TEST(Precision, SuggestsTheNearestPlaneThatIsEnough) {
  EXPECT_EQ(nearPlaneFor({Mapping::Forward, D24}, Wide, 100), 6);
  EXPECT_EQ(nearPlaneFor({Mapping::Forward, D16}, {1, 9.5}, 1e-9), std::nullopt);
}

TEST(Precision, WritesWhatIsInfiniteAsNull) {
  const Planes Open{0.1, Infinite};
  const llvm::json::Object Report = stepsAsJson({Open, {{Mapping::Forward, D16}}, {1e6}, 1e-2});
  EXPECT_EQ(*Report.get("far"), nullptr);
  EXPECT_EQ(*Report.getArray("steps")->front().getAsObject()->get("step"), nullptr);
}

TEST(Precision, DrawsExtremeRanges) {
  for (const Planes Range : {Wide, Planes{1, 1.0001}, Planes{1e-30, 1e30}, Planes{0.1, Infinite}}) {
    EXPECT_NE(terminalChart(Range).find("**"), std::string::npos) << Range.Far;
    EXPECT_EQ(svgPlot(Range).find("nan"), std::string::npos) << Range.Far;
    for (const double Distance : sampleDistances(Range))
      EXPECT_TRUE(Distance > Range.Near && Distance < Range.Far) << Distance;
  }
}

} // namespace
} // namespace revz
