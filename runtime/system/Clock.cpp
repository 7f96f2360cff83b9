#include "runtime/system/Clock.h"

#include "runtime/system/Files.h"

#include <algorithm>
#include <ctime>
#if defined(__x86_64__)
#include <cpuid.h>
#endif

namespace pragmeter {
namespace {

Instant origin;

uint64_t nanosecondsOf(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return uint64_t(time.tv_sec) * 1'000'000'000 + uint64_t(time.tv_nsec);
}

/// Whether the counter runs at one rate, and agrees between cores.
bool cycleCounterIsSteady() {
#if defined(__x86_64__)
  const std::string directory = "/sys/devices/system/clocksource/clocksource0/";
  if (readFile(directory + "current_clocksource") == "tsc\n")
    return true;
  // Guests often prefer another source. The kernel drops a TSC it distrusts from this list.
  const auto available = readFile(directory + "available_clocksource");
  if (available && available->find("tsc ") == std::string::npos)
    return false;
  constexpr unsigned powerManagementLeaf = 0x80000007, invariantTsc = 1U << 8;
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  return __get_cpuid(powerManagementLeaf, &eax, &ebx, &ecx, &edx) && (edx & invariantTsc);
#elif defined(__aarch64__)
  return true;
#else
  return false;
#endif
}

/// The tightest of a few tries, since any one may be interrupted.
Instant readBothClocks() {
  Instant best;
  uint64_t narrowest = UINT64_MAX;
  for (int attempt = 0; attempt < 5; ++attempt) {
    const uint64_t before = readCycleCounter();
    const uint64_t nanoseconds = monotonicNanoseconds();
    const uint64_t width = readCycleCounter() - before;
    if (width < narrowest) {
      narrowest = width;
      best = {before + width / 2, nanoseconds};
    }
  }
  return best;
}

} // namespace

void chooseClock(ClockChoice choice) {
  cycleCounterChosen = choice == ClockChoice::Automatic && cycleCounterIsSteady();
  if (cycleCounterChosen)
    origin = readBothClocks();
}

Instant clockOrigin() { return origin; }

void adoptClock(Instant theirs) {
  origin = theirs;
  cycleCounterChosen = origin.ticks != 0;
}

uint64_t monotonicNanoseconds() { return nanosecondsOf(CLOCK_MONOTONIC); }
uint64_t unixMicroseconds() { return nanosecondsOf(CLOCK_REALTIME) / 1000; }

double nanosecondsPerTick() {
  if (!cycleCounterChosen)
    return 1;
  const Instant now = readBothClocks();
  return double(now.nanoseconds - origin.nanoseconds) /
         double(std::max<uint64_t>(now.ticks - origin.ticks, 1));
}

double ticksPerClockPair() {
  constexpr int pairs = 16;
  uint64_t shortest = UINT64_MAX;
  for (int attempt = 0; attempt < 4; ++attempt) {
    const uint64_t first = readClock();
    uint64_t last = first;
    for (int read = 0; read < 2 * pairs; ++read)
      last = readClock();
    shortest = std::min(shortest, last - first);
  }
  return double(shortest) / pairs;
}

} // namespace pragmeter
