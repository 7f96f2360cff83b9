#include "runtime/observe/Reconcile.h"

#include <gtest/gtest.h>

namespace pragmeter {
namespace {

/// A timed loop of 1,000 periods, which calls a sampled function, which calls another.
class Reconcile : public testing::Test {
protected:
  static constexpr uint64_t period = 3'000'000;

  void run(uint64_t outerTime, uint64_t innerTime, std::array<uint64_t, 3> samples) {
    loop = rowOf(1000, 1000 - outerTime, 0);
    outer = rowOf(outerTime, outerTime - innerTime, 995);
    inner = rowOf(innerTime, innerTime, 995);
    const SampledNode nodes[] = {
        {}, {0, &loop, samples[0]}, {1, &outer, samples[1]}, {2, &inner, samples[2]}};
    reconcileEstimates(nodes, period);
  }

  std::vector<uint64_t> ownTimes() const {
    return {loop.selfNanoseconds / period, outer.selfNanoseconds / period,
            inner.selfNanoseconds / period};
  }

  Row loop, outer, inner;

private:
  static Row rowOf(uint64_t time, uint64_t own, uint64_t untimed) {
    Row row;
    row.calls = 1000;
    row.untimedCalls = untimed;
    row.nanoseconds = time * period;
    row.selfNanoseconds = own * period;
    return row;
  }
};

TEST_F(Reconcile, KeepsEstimatesThatSamplesAllow) {
  run(500, 100, {480, 405, 115});
  EXPECT_EQ(ownTimes(), (std::vector<uint64_t>{500, 400, 100}));
  EXPECT_EQ(inner.errorNanoseconds, 0U);
}

TEST_F(Reconcile, RaisesAnEstimateThatMissedTheWork) {
  run(20, 10, {50, 50, 900});
  EXPECT_EQ(ownTimes(), (std::vector<uint64_t>{50, 50, 900}));
  EXPECT_EQ(loop.nanoseconds, 1000 * period);
  EXPECT_EQ(inner.errorNanoseconds, 60 * period);
}

TEST_F(Reconcile, LowersAnEstimateOfWhatWasSeenElsewhere) {
  run(900, 800, {700, 200, 100});
  EXPECT_EQ(ownTimes(), (std::vector<uint64_t>{700, 200, 100}));
}

TEST_F(Reconcile, TakesNothingFromTimeThatNoSampleSaw) {
  run(900, 800, {50, 50, 10});
  EXPECT_EQ(ownTimes(), (std::vector<uint64_t>{100, 100, 800}));
}

} // namespace
} // namespace pragmeter
