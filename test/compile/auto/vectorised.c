// The loops that vectorise in a plain build do so under --auto, at any depth.
// RUN: clang -O3 -fopenmp-simd -fno-math-errno -Rpass=loop-vectorize -c %s -o %t.o 2>&1 | grep remark > %t.plain
// RUN: %{auto} --loop-depth=3 clang -O3 -fopenmp-simd -fno-math-errno -Rpass=loop-vectorize -c %s -o %t.o 2>&1 | grep remark | diff - %t.plain
// RUN: count 4 < %t.plain
// RUN: gcc -O3 -fopenmp-simd -fno-math-errno -fopt-info-vec -c %s -o %t.o 2>&1 | grep -c 'loop vectorized' > %t.plain
// RUN: %{auto} --loop-depth=3 gcc -O3 -fopenmp-simd -fno-math-errno -fopt-info-vec -c %s -o %t.o 2>&1 | grep -c 'loop vectorized' | diff - %t.plain
#include <math.h>

#define STEP x = x * x * 0.5 + sqrt(x) * 0.25 + 1;
#define STEPS STEP STEP STEP STEP STEP STEP
static double flux(double x) {
  STEPS STEPS STEPS STEPS
  return x;
}

static inline double horner(double x, const double *restrict c) {
  double sum = 0;
  for (int k = 0; k < 4; k++)
    sum = sum * x + c[k];
  return sum;
}

static inline double power(double x, int exponent) {
  double product = 1;
  for (int k = 0; k < exponent; k++)
    product *= x;
  return product;
}

static double triangle(double x) {
  for (int i = 0; i < 3; i++)
    for (int j = 0; j <= i; j++)
      x = x * x + j;
  return x;
}

void kernels(int n, double *restrict a, const double *restrict b, const double *restrict c) {
  for (int i = 0; i < n; i++)
    a[i] = flux(b[i]) + power(b[i], 4) + triangle(b[i]);
  for (int i = 0; i < n; i++)
    a[i] += horner(b[i], c);
  for (int i = 0; i < n; i++)
    for (int k = 0; k < 3; k++)
      a[i] += b[k * 4096L + i];
  for (int j = 0; j < n; j++)
#pragma omp simd
    for (int i = 0; i < n; i++)
      a[i] += b[i] * c[j];
}
