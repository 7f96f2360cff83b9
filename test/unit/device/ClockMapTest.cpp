#include "runtime/device/cuda/library/ClockMap.h"

#include <gtest/gtest.h>

namespace pragmeter::cupti {
namespace {

/// Ticks are true nanoseconds times three.
struct SystemClocks {
  static constexpr int64_t millisecond = 1'000'000;

  /// Reads the clocks after each millisecond, in which the system's gain `gain` nanoseconds.
  void run(int milliseconds, int64_t gain = 0) {
    for (int each = 0; each < milliseconds; ++each) {
      now.ticks += 3 * millisecond;
      now.monotonic += millisecond + gain;
      now.realtime += millisecond + gain;
      map.add(now, ++call);
    }
  }

  double errorAt(const ClockMap::Reading &moment, uint32_t ofCall = 0) const {
    return std::abs(double(int64_t(map.ticksAt(moment.realtime, ofCall) - moment.ticks)));
  }

  ClockMap map;
  ClockMap::Reading now{1'000'000'000, 5'000'000'000, 1'800'000'000'000'000'000, 50};
  uint32_t call = 0;
};

TEST(ClockMap, FollowsSlewing) {
  SystemClocks clocks;
  clocks.run(100);
  const auto early = clocks.now;
  clocks.run(100, 80'000);
  const auto fast = clocks.now;
  clocks.run(100, -500);
  EXPECT_FALSE(clocks.map.wasStepped());
  EXPECT_LE(clocks.errorAt(early), 1);
  EXPECT_LE(clocks.errorAt(fast), 1);
  EXPECT_LE(clocks.errorAt({fast.ticks - 1'500'000, 0, fast.realtime - 540'000}), 1);
}

TEST(ClockMap, KeepsOldTimesWhenItThinsOut) {
  SystemClocks clocks;
  clocks.run(10);
  const auto early = clocks.now;
  clocks.run(100'000);
  clocks.run(500, 500);
  const auto recent = clocks.now;
  clocks.run(500);
  EXPECT_LE(clocks.errorAt(early), 1);
  EXPECT_LE(clocks.errorAt(recent), 1);
}

TEST(ClockMap, PlacesTimesOnBothSidesOfAStep) {
  for (const int64_t milliseconds : {10, 3'600'000, -3'600'000}) {
    SystemClocks clocks;
    clocks.run(50);
    const auto before = clocks.now;
    clocks.run(5);
    clocks.now.realtime += milliseconds * SystemClocks::millisecond;
    clocks.run(5);
    const auto after = clocks.now;
    clocks.run(50);
    EXPECT_TRUE(clocks.map.wasStepped());
    EXPECT_LE(clocks.errorAt(before), 1);
    EXPECT_LE(clocks.errorAt(after), 1);
  }
}

TEST(ClockMap, GivesATimeThatCameTwiceOnlyToALaterCall) {
  for (const uint32_t firstCall : {0U, UINT32_MAX - 52}) {
    SystemClocks clocks;
    clocks.call = firstCall;
    clocks.run(45);
    const auto before = clocks.now;
    const uint32_t earlierCall = clocks.call;
    clocks.run(5);
    clocks.now.realtime -= 10 * SystemClocks::millisecond;
    clocks.run(5);
    const auto after = clocks.now;
    const uint32_t laterCall = clocks.call;
    clocks.run(50);
    EXPECT_EQ(clocks.map.ticksAt(before.realtime, earlierCall), 0U);
    EXPECT_EQ(clocks.map.ticksAt(after.realtime), 0U);
    EXPECT_LE(clocks.errorAt(after, laterCall), 1);
  }
}

TEST(ClockMap, ForgetsTheOldestOfManySteps) {
  SystemClocks clocks;
  clocks.run(5);
  const auto first = clocks.now;
  for (int step = 0; step < 20; ++step) {
    clocks.run(5);
    clocks.now.realtime += 1000 * SystemClocks::millisecond;
  }
  clocks.run(5);
  EXPECT_EQ(clocks.map.ticksAt(first.realtime), 0U);
  EXPECT_LE(clocks.errorAt(clocks.now), 1);
}

} // namespace
} // namespace pragmeter::cupti
