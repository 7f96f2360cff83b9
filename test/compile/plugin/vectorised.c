// A loop that vectorised still does.
// RUN: %clang -O2 -fopenmp -c %s -o %t.o -Rpass=loop-vectorize -Xclang -verify
// RUN: clang -O2 -fopenmp -c %s -o %t.o -Rpass=loop-vectorize -Xclang -verify

void triad(double *a, const double *b, const double *c, double s, long n) {
#pragma meter region flops(2 * n) bytes(24 * n)
  for (long i = 0; i < n; i++) // expected-remark {{vectorized loop}}
    a[i] = b[i] + s * c[i];
}

long count(const long *a, int n) {
  long sum = 0, last = 0;
  int i;
#pragma meter region
  for (i = 0; i < n; i++) { // expected-remark {{vectorized loop}}
    if (a[i] > 3)
      last = a[i];
    sum += a[i];
  }
  return sum;
}

void team(float *a, int n) {
#pragma meter region
#pragma omp parallel for // expected-remark {{vectorized loop}}
  for (int i = 0; i < 1000; i++)
    a[i] = 1;
#pragma meter region
#pragma omp simd // expected-remark {{vectorized loop}}
  for (int i = 0; i < n; i++)
    a[i] *= 2;
}
