// A three-body energy over ordered triplets: a static schedule gives the last thread most of them.
// limit: imbalance
// data: L1
// flags: -O2 -fopenmp
// advice: dynamic|guided|schedule
#include "../driver.h"

static long atoms;
static double *charge, *energy;

void prepare(long bytes) {
  atoms = bytes / 64;
  charge = newField(atoms), energy = newField(atoms);
}

double advance(void) {
#pragma meter region("triplets")
#ifdef TWIN
#pragma omp parallel for schedule(dynamic)
#else
#pragma omp parallel for schedule(static)
#endif
  for (long i = 0; i < atoms; i++) {
    double sum = 0;
    for (long j = 0; j < i; j++)
      for (long k = 0; k < j; k++)
        sum += charge[i] * charge[j] * charge[k];
    energy[i] = sum;
  }
  return energy[atoms - 1];
}
