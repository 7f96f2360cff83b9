// A dependency: each addition waits for the one before it. Allow several partial sums, with
// "#pragma omp simd reduction(+ : sum)" on the inner loop and -fopenmp-simd.
#include <stdio.h>

enum { Points = 1500 };
static double bra[Points], ket[Points];

int main(void) {
  for (int i = 0; i < Points; i++)
    bra[i] = ket[i] = 1.0 / (1 + i);

#pragma meter region("overlap")
  for (int step = 0; step < 400000; step++) {
    double sum = 0;
    for (int i = 0; i < Points; i++)
      sum += bra[i] * ket[i];
    ket[step % Points] /= sum;
  }
  printf("%g\n", ket[0]);
}
