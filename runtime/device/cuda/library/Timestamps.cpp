#include "runtime/device/cuda/library/Timestamps.h"

#include "runtime/device/cuda/library/Library.h"
#include "runtime/system/Clock.h"
#include "runtime/system/Mutex.h"

#include <atomic>

namespace pragmeter::cupti {
namespace {

/// With so many, converting there and back loses a few ticks a day.
constexpr int fractionBits = 48;
constexpr double one = uint64_t{1} << fractionBits;

struct Conversion {
  uint64_t from = 0, to = 0;
  int64_t factor = 0;

  uint64_t operator()(uint64_t time) const {
    return to + uint64_t(__int128_t{int64_t(time - from)} * factor >> fractionBits);
  }
};
constinit Conversion toTimestamp, toTicks;

constinit bool usesOurClock = false;
constinit uint64_t ticksBetweenReadings = 0;
constinit std::atomic<uint64_t> nextReading = UINT64_MAX;
constinit Mutex clocksMutex;
constinit ClockMap allClocks;

uint64_t realtimeNanoseconds() {
  timespec time{};
  clock_gettime(CLOCK_REALTIME, &time);
  return uint64_t(time.tv_sec) * 1'000'000'000 + uint64_t(time.tv_nsec);
}

/// With clocksMutex held. It takes the tightest of a few tries, since any one may be interrupted.
void readClocks(uint32_t call) {
  ClockMap::Reading best{.error = UINT64_MAX};
  for (int attempt = 0; attempt < 4; ++attempt) {
    const uint64_t before = monotonicNanoseconds(), ticks = readClock();
    const uint64_t realtime = realtimeNanoseconds(), width = monotonicNanoseconds() - before;
    if (width < best.error)
      best = {ticks, before + width / 2, realtime, width};
  }
  allClocks.add(best, call);
  nextReading.store(best.ticks + ticksBetweenReadings, std::memory_order_relaxed);
}

} // namespace

void chooseTimestamps() {
  const double tickLength = nanosecondsPerTick();
  usesOurClock = library.cuptiVersion >= cupti13_1;
  if (usesOurClock) {
    const uint64_t ticks = readClock(), timestamp = monotonicNanoseconds();
    toTimestamp = {ticks, timestamp, int64_t(one * tickLength)};
    toTicks = {timestamp, ticks, int64_t(one / tickLength)};
    // CUPTI calls it on the program's threads, so it uses integers only.
    PRAGMETER_CUPTI_CHECK(cuptiActivityRegisterTimestampCallback,
                          [] { return toTimestamp(readClock()); });
  } else {
    ticksBetweenReadings = uint64_t(ClockMap::spacing / tickLength);
    const std::scoped_lock lock(clocksMutex);
    readClocks(0);
  }
}

void compareClocks(uint32_t call) {
  if (usesOurClock || readClock() < nextReading.load(std::memory_order_relaxed)) [[likely]]
    return;
  if (const std::unique_lock lock(clocksMutex, std::try_to_lock); lock)
    readClocks(call);
}

void TimestampConverter::catchUp() {
  if (usesOurClock)
    return;
  const std::scoped_lock lock(clocksMutex);
  readClocks(0);
  clocks = allClocks;
}

uint64_t TimestampConverter::ticksAt(uint64_t timestamp, uint32_t call) const {
  return usesOurClock ? toTicks(timestamp) : clocks.ticksAt(timestamp, call);
}

} // namespace pragmeter::cupti
