// Compute-bound: each number is loaded once, and then goes through 1,000 steps of a recurrence.
#include <stdio.h>

enum { Lanes = 32, Count = 64 * Lanes };
static double x[Count];

int main(int argc, char **argv) {
  (void)argv;
  const double factor = 0.999 / argc;
  for (int i = 0; i < Count; i++)
    x[i] = i;

#pragma meter region("recurrence")
  for (int repeat = 0; repeat < 1000; repeat++)
    for (int first = 0; first < Count; first += Lanes)
      for (int step = 0; step < 1000; step++)
#pragma unroll
        for (int lane = 0; lane < Lanes; lane++)
          x[first + lane] = x[first + lane] * factor + 0.5;
  printf("%g\n", x[Count - 1]);
}
