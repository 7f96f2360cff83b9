#include "runtime/cupti/Timestamps.h"

#include "runtime/core/Clock.h"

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

} // namespace

void fixTimestampScale() {
  const double tickLength = nanosecondsPerTick();
  const uint64_t ticks = readClock(), timestamp = monotonicNanoseconds();
  toTimestamp = {ticks, timestamp, int64_t(one * tickLength)};
  toTicks = {timestamp, ticks, int64_t(one / tickLength)};
}

uint64_t readTimestamp() { return toTimestamp(readClock()); }
uint64_t ticksAt(uint64_t timestamp) { return toTicks(timestamp); }

} // namespace pragmeter::cupti
