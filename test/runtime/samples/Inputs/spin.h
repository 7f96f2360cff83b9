// Work of a known length in CPU time, whatever else the machine is doing.
#include <time.h>

static inline double cpuSeconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec + now.tv_nsec / 1e9;
}

#define SPIN(seconds)                                                                              \
  for (const double end = cpuSeconds() + (seconds); cpuSeconds() < end;)                           \
    for (volatile int step = 0; step < 100000; step++)
