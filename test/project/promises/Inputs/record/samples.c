// Two threads on one CPU, which compute, sleep and grow.
#define _GNU_SOURCE
#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static volatile double sink;
static char *volatile kept;

static inline double wave(int i) { return sin(i) / (1.0 + i); }

int main(void) {
  cpu_set_t first;
  CPU_ZERO(&first);
  CPU_SET(0, &first);
#pragma meter region("sleep")
  usleep(300000);
#pragma meter region("team")
#pragma omp parallel num_threads(2)
  {
    sched_setaffinity(0, sizeof first, &first);
    for (int i = 0; i < 30000000; i++)
      sink = wave(i);
  }
#pragma meter region("grow")
  memset(kept = malloc(50000000), 1, 50000000);
}
