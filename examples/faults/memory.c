// Memory-bound: two operations for each 24 bytes of arrays that no cache holds.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  const long n = 1L << 24;
  double *a = malloc(3 * n * sizeof *a);
  if (!a)
    return 1;
  double *b = a + n, *c = b + n;
  for (long i = 0; i < 3 * n; i++)
    a[i] = (double)(i % 7);

  for (int step = 0; step < 20; step++)
#pragma meter region("triad")
    for (long i = 0; i < n; i++)
      a[i] = b[i] + step * c[i];
  printf("%g\n", a[n - 1]);
  free(a);
}
