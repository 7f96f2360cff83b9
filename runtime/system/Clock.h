// Time is kept in ticks of the cheapest trustworthy clock, and converted only for reports.
#pragma once

#include <cstdint>

namespace pragmeter {

/// Valid only if usesCycleCounter().
inline uint64_t readCycleCounter() {
#if defined(__x86_64__)
  return __builtin_ia32_rdtsc();
#elif defined(__aarch64__)
  uint64_t ticks;
  asm volatile("mrs %0, cntvct_el0" : "=r"(ticks));
  return ticks;
#else
  return 0;
#endif
}

enum class ClockChoice { Automatic, System };

/// Call once, before any other function here.
void chooseClock(ClockChoice choice);

struct Instant {
  uint64_t ticks = 0; ///< 0 without the cycle counter.
  uint64_t nanoseconds = 0;
};
Instant clockOrigin();
/// In place of chooseClock(), to read the clock as the process with that origin does.
void adoptClock(Instant theirs);

inline constinit bool cycleCounterChosen = false;
inline bool usesCycleCounter() { return cycleCounterChosen; }
uint64_t monotonicNanoseconds();
inline uint64_t readClock() {
  return cycleCounterChosen ? readCycleCounter() : monotonicNanoseconds();
}
uint64_t unixMicroseconds();

/// Calibrated over the whole run so far, so that nothing has to sleep.
double nanosecondsPerTick();
/// What reading the clock twice takes.
double ticksPerClockPair();

} // namespace pragmeter
