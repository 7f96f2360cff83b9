// Imbalanced: a static schedule gives the last thread the longest rows of a triangle.
#include <math.h>
#include <stdio.h>

enum { Rows = 1200 };
static double sums[Rows];

int main(void) {
#pragma meter region("triangle")
#pragma omp parallel for schedule(static)
  for (int i = 0; i < Rows; i++)
    for (int j = 0; j < i; j++)
      for (int k = 0; k < j; k++)
        sums[i] += sqrt(j + k);
  printf("%g\n", sums[Rows - 1]);
}
