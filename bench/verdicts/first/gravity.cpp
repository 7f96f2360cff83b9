// Direct summation of gravity, with a root and three divisions for each pair.
// limit: divider
// data: L1
// flags: -O3 -march=native -fno-math-errno
// advice: reciprocal|inverse|divide once|fewer divi|multiply
#include "../driver.h"

#include <cmath>

namespace {
long bodies;
double *x, *y, *z, *ax, *ay, *az;

void attract(long source, double *__restrict gx, double *__restrict gy, double *__restrict gz) {
  const double sx = x[source], sy = y[source], sz = z[source];
  for (long i = 0; i < bodies; i++) {
    const double dx = sx - x[i], dy = sy - y[i], dz = sz - z[i];
    const double square = dx * dx + dy * dy + dz * dz + 1e-4;
    const double cube = square * std::sqrt(square);
#ifdef TWIN
    const double inverse = 1 / cube;
    gx[i] += dx * inverse;
    gy[i] += dy * inverse;
    gz[i] += dz * inverse;
#else
    gx[i] += dx / cube;
    gy[i] += dy / cube;
    gz[i] += dz / cube;
#endif
  }
}
} // namespace

void prepare(long bytes) {
  bodies = bytes / 48;
  x = newField(bodies), y = newField(bodies), z = newField(bodies);
  ax = newField(bodies), ay = newField(bodies), az = newField(bodies);
}

double advance() {
#pragma meter region("forces")
  for (long source = 0; source < bodies; source++)
    attract(source, ax, ay, az);
  return ax[0];
}
