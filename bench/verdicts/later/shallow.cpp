// Shallow-water fluxes in the style of vector machines: every intermediate goes to a work array.
// limit: loads-stores
// data: L1
// flags: -O2 -march=native -fopenmp-simd
// advice: register|scalar|temporar|work array|fewer (loads and )?stores|stor(e|ing) less
#include "../driver.h"

namespace {
struct Work {
  double *discharge, *advection, *weight, *pressure, *total;
};

long cells;
double *depth, *speed, *flux;
Work work;

void fluxes(long n, double gravity, const double *h, const double *u, [[maybe_unused]] Work w,
            double *f) {
#pragma omp simd
  for (long i = 0; i < n; i++) {
    const double discharge = h[i] * u[i], advection = discharge * u[i];
    const double weight = gravity * h[i], pressure = weight * h[i], total = advection + pressure;
#ifndef TWIN
    w.discharge[i] = discharge, w.advection[i] = advection;
    w.weight[i] = weight, w.pressure[i] = pressure, w.total[i] = total;
#endif
    f[i] += total;
  }
}
} // namespace

void prepare(long bytes) {
  cells = bytes / 64;
  depth = newField(cells), speed = newField(cells), flux = newField(cells);
  work = {newField(cells), newField(cells), newField(cells), newField(cells), newField(cells)};
}

double advance() {
#pragma meter region("fluxes")
  for (int layer = 0; layer < 500; layer++)
    fluxes(cells, 4.9 + 0.001 * layer, depth, speed, work, flux);
  return flux[0];
}
