// Heat spreading on a square plate, computed twice with OpenMP offload: once copying the grids to
// the device and back in every step, and once keeping them there. The report's Resident estimate
// for "copying" can be held against the time that "resident" really takes.
//
//   ./stencil [POINTS-PER-SIDE [STEPS]]
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The map clauses copy nothing that is on the device already.
static void step(const double *u, double *next, long n) {
#pragma omp target teams distribute parallel for map(to : u[0 : n * n])                            \
    map(tofrom : next[0 : n * n])
  for (long i = 1; i < n - 1; i++)
    for (long j = 1; j < n - 1; j++) {
      const long at = i * n + j;
      next[at] = 0.25 * (u[at - n] + u[at + n] + u[at - 1] + u[at + 1]);
    }
}

static void advance(double *even, double *odd, long n, long steps) {
  for (long done = 0; done < steps; done++)
    step(done % 2 ? odd : even, done % 2 ? even : odd, n);
}

// The top edge is held hot.
static double *newPlate(long n) {
  double *plate = malloc((size_t)(n * n) * sizeof *plate);
  if (!plate) {
    fprintf(stderr, "stencil: no memory for %ld points per side\n", n);
    exit(1);
  }
  for (long at = 0; at < n * n; at++)
    plate[at] = at < n ? 100 : 20;
  return plate;
}

int main(int argc, char **argv) {
  const long n = argc > 1 ? strtol(argv[1], NULL, 10) : 3000;
  const long steps = argc > 2 ? strtol(argv[2], NULL, 10) : 20;
  if (n < 3 || n > 100000 || steps < 1) {
    fprintf(stderr, "usage: stencil [POINTS-PER-SIDE (3 to 100000) [STEPS (1 or more)]]\n");
    return 2;
  }
  double *a = newPlate(n), *b = newPlate(n), *c = newPlate(n), *d = newPlate(n);

  // Loads the device's code and starts its threads, which neither version should pay for.
#pragma meter region("warm-up")
  {
    double corner[9] = {0}, next[9] = {0};
    step(corner, next, 3);
  }

#pragma meter region("copying")
  advance(a, b, n, steps);

#pragma omp target data map(tofrom : c[0 : n * n], d[0 : n * n])
  {
#pragma meter region("resident")
    advance(c, d, n, steps);
  }

  const double *copied = steps % 2 ? b : a, *kept = steps % 2 ? d : c;
  const int agree = memcmp(copied, kept, (size_t)(n * n) * sizeof *kept) == 0;
  printf("after %ld steps the middle of the second row is at %.3f degrees; the versions %s\n",
         steps, kept[n + n / 2], agree ? "agree" : "DIFFER");
  free(a), free(b), free(c), free(d);
  return !agree;
}
