// Tasks that a taskgroup's thread runs while it waits are work. A region inside the team has those
// of other threads too.
// RUN: %work -O2 -fopenmp %s -o %t
// RUN: OMP_NUM_THREADS=2 %check 'row("team").work.flops == 40 and row("team").work.complete' \
// RUN:   'row("team/inside").work.flops == 40 and row("team/inside").work.complete' \
// RUN:   'row("team").busy_seconds >= 40 * 0.002' -- %t
#include <time.h>

double x[40];

int main(void) {
#pragma meter region("team")
#pragma omp parallel
#pragma omp single
#pragma meter region("inside")
#pragma omp taskloop grainsize(1)
  for (int i = 0; i < 40; i++) {
    x[i] += 1;
    struct timespec start, now;
    clock_gettime(CLOCK_MONOTONIC, &start);
    do
      clock_gettime(CLOCK_MONOTONIC, &now);
    while ((now.tv_sec - start.tv_sec) * 1000000000 + now.tv_nsec - start.tv_nsec < 2100000);
  }
}
