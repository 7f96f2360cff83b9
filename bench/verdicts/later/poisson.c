// The residual of Poisson's equation in a box, divided by the spacings as the textbook has it.
// limit: divider
// data: L2
// flags: -O2 -funroll-loops
// advice: reciprocal|inverse|divide once|fewer divi|multiply
#include "../driver.h"

#include <math.h>

static long n;
static double *potential, *residual, *spacing;

void prepare(long bytes) {
  n = (long)cbrt(bytes / 16.0);
  potential = newField(n * n * n), residual = newField(n * n * n), spacing = newField(3);
}

#ifdef TWIN
#define OVER_SQUARE(value, h) ((value) * (1 / ((h) * (h))))
#else
#define OVER_SQUARE(value, h) ((value) / ((h) * (h)))
#endif

double advance(void) {
  const double (*u)[n][n] = (const void *)potential;
  double (*r)[n][n] = (void *)residual;
  const double dx = spacing[0], dy = spacing[1], dz = spacing[2];
#pragma meter region("residual")
  for (long k = 1; k < n - 1; k++)
    for (long j = 1; j < n - 1; j++)
      for (long i = 1; i < n - 1; i++) {
        const double twice = 2 * u[k][j][i];
        r[k][j][i] = OVER_SQUARE(u[k][j][i - 1] - twice + u[k][j][i + 1], dx) +
                     OVER_SQUARE(u[k][j - 1][i] - twice + u[k][j + 1][i], dy) +
                     OVER_SQUARE(u[k - 1][j][i] - twice + u[k + 1][j][i], dz);
      }
  return r[1][1][1];
}
