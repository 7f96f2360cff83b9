// The overlap of two wave functions: each addition waits for the one before it.
// limit: dependency
// data: L1
// flags: -O3 -march=native
// twin flags: -O3 -march=native -fopenmp-simd
// advice: simd|reduction|fast-math|associative|partial sums|accumulators|several sums
#include "../driver.h"

static long points;
static double *bra, *ket;

void prepare(long bytes) {
  points = bytes / 16;
  bra = newField(points), ket = newField(points);
}

double advance(void) {
  double total = 0;
#pragma meter region("overlap")
  for (long shift = 0; shift < 64; shift += 8) {
    double sum = 0;
#ifdef TWIN
#pragma omp simd reduction(+ : sum)
#endif
    for (long i = 0; i < points - shift; i++)
      sum += bra[i] * ket[i + shift];
    total += sum;
  }
  return total;
}
