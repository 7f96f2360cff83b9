// A function that enters itself through a team has one outermost call, and its mean is that call's.
// RUN: %cc -fopenmp %s -o %t
// RUN: %check 'row("descend").calls == 3' \
// RUN:   'abs(row("descend").mean_seconds / row("descend").max_seconds - 1) < 1e-3' -- %t
#include <unistd.h>

#pragma meter region
static void descend(int depth) {
  if (!depth) {
    usleep(5000);
    return;
  }
#pragma omp parallel num_threads(2)
  descend(depth - 1);
}

int main(void) { descend(1); }
