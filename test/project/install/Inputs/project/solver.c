#include <pragmeter/annotate.h>

double values[1000];

__attribute__((noinline)) void reset(void) {
  for (int i = 0; i < 1000; i++)
    values[i] = i;
}

void solve(void) {
  reset();
#pragma meter region("sweep")
#ifdef _OPENMP
#pragma omp parallel for num_threads(2)
#endif
  for (int i = 0; i < 1000; i++)
    values[i] += 0.5;
}
