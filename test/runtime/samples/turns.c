// Regions of a microsecond that take turns never get each other's samples, on any thread.
// REQUIRES: sampling
// RUN: %cc -O1 -fopenmp %s -o %t
// RUN: env PRAGMETER_HOTSPOTS=2000 %check \
// RUN:   'share(row("team/left"), function="left") > 0.5 and share(row("team/left"), function="right") == 0' \
// RUN:   'share(row("team/right"), function="right") > 0.5 and share(row("team/right"), function="left") == 0' \
// RUN:   'not any(s.function in ("left", "right") for s in row("team").samples)' \
// RUN:   'sum(s["count"] for s in row("team/left").samples + row("team/right").samples) > 1100' \
// RUN:   'any("build with -g" in note for note in report.notes)' -- %t
// RUN: env PRAGMETER_HOTSPOTS=off %check '"samples" not in row("team")' \
// RUN:   'report.summary.peak_bytes > 0' -- %t unsampled
// RUN: env PRAGMETER_HOTSPOTS=often %t unsampled 2>&1 | grep 'PRAGMETER_HOTSPOTS.*from 1 to 10000'
#include "Inputs/spin.h"
#include "Inputs/watched.h"

__attribute__((noinline)) void left(void) { for (volatile int i = 0; i < 1000; i++); }
__attribute__((noinline)) void right(void) { for (volatile int i = 0; i < 1001; i++); }

int main(int count, char **words) {
  if (count == 1)
    awaitRing();
#pragma meter region("team")
#pragma omp parallel num_threads(2)
  for (const double end = cpuSeconds() + 0.5; cpuSeconds() < end;)
    for (int i = 0; i < 100; i++) {
#pragma meter region("left")
      left();
#pragma meter region("right")
      right();
    }
}
