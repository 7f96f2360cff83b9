#include "report/diff/Statistics.h"

#include <gtest/gtest.h>
#include <random>

namespace pragmeter {
namespace {

/// The share of seeded comparisons that are significant, with log-normal noise.
double alarmRate(size_t runs, double factor, double oldNoise, double newNoise) {
  constexpr int comparisons = 10000;
  std::mt19937_64 random(runs);
  std::normal_distribution<double> normal;
  const auto side = [&](double scale, double noise) {
    std::vector<Number> times(runs);
    for (Number &time : times)
      time = scale * std::exp(noise * normal(random));
    return times;
  };
  int alarms = 0;
  for (int i = 0; i < comparisons; ++i) {
    const std::vector<Number> before = side(1, oldNoise);
    alarms += shiftBetween(before, side(factor, newNoise), significanceLevel).isSignificant();
  }
  return double(alarms) / comparisons;
}

TEST(Statistics, CriticalValuesAreThoseOfTheTables) {
  EXPECT_NEAR(criticalT(1, 0.01), 63.657, 1e-3);
  EXPECT_NEAR(criticalT(4, 0.01), 4.604, 1e-3);
  EXPECT_NEAR(criticalT(8, 0.05), 2.306, 1e-3);
  EXPECT_NEAR(criticalT(30, 0.001), 3.646, 1e-3);
  EXPECT_NEAR(criticalT(1000, 0.01), 2.581, 1e-3);
}

TEST(Statistics, FalseAlarmsStayAtTheLevel) {
  // Three standard errors of the simulation above 1%.
  for (const size_t runs : {3, 5, 10, 20})
    EXPECT_LT(alarmRate(runs, 1, 0.05, 0.05), 0.013) << runs;
  EXPECT_LT(alarmRate(5, 1, 0.02, 0.06), 0.016);
}

TEST(Statistics, FiveRunsCatchAFifthMoreTime) { EXPECT_GT(alarmRate(5, 1.2, 0.04, 0.04), 0.95); }

TEST(Statistics, RunsThatAgreeStayExact) {
  const Number huge = 18'000'000'000'000'000'000ULL;
  const Shift shift = shiftBetween({huge, huge, huge}, {huge + 1, huge + 1}, significanceLevel);
  EXPECT_TRUE(shift.after - shift.before == 1);
  EXPECT_TRUE(shift.isSignificant());
}

TEST(Statistics, ZerosAndSingleRunsAreTaken) {
  EXPECT_FALSE(shiftBetween({0, 1, 0}, {0, 2, 1}, significanceLevel).isSignificant());
  EXPECT_TRUE(shiftBetween({0, 0, 0}, {50, 51, 52}, significanceLevel).isSignificant());
  EXPECT_FALSE(shiftBetween({1}, {2, 3}, significanceLevel).interval);
}

} // namespace
} // namespace pragmeter
