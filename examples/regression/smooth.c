// Smooths a signal. Its tests hold the loop to one load and one store for each sample.
#include <stdio.h>

enum { samples = 100000, passes = 10 };

static double signal[samples];

static void smooth(double *x, int n) {
  double level = 0;
#pragma meter region("smooth")
  for (int i = 0; i < n; i++) {
    level = 0.75 * level + 0.25 * x[i];
    x[i] = level;
  }
}

int main(void) {
  for (int i = 0; i < samples; i++)
    signal[i] = i % 7;
  for (int pass = 0; pass < passes; pass++)
    smooth(signal, samples);
  printf("%.6f\n", signal[samples - 1]);
}
