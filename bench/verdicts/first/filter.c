// A filter applied tap by tap, so that each multiply-add takes two loads and a store.
// limit: loads-stores
// data: L1
// flags: -O3 -march=native
// advice: fus(e|ing|ion)|unroll|register|reuse
#include "../driver.h"

static long samples, taps;
static double *input, *output, *weight;

void prepare(long bytes) {
  samples = bytes / 1024 * 56;
  taps = samples / 8 / 4 * 4;
  input = newField(samples + taps), output = newField(samples), weight = newField(taps);
}

double advance(void) {
  const double *in = input;
  double *out = output;
#pragma meter region("convolve")
#ifdef TWIN
  for (long k = 0; k < taps; k += 4) {
    const double a = weight[k], b = weight[k + 1], c = weight[k + 2], d = weight[k + 3];
    for (long i = 0; i < samples; i++)
      out[i] += a * in[i + k] + b * in[i + k + 1] + c * in[i + k + 2] + d * in[i + k + 3];
  }
#else
  for (long k = 0; k < taps; k++) {
    const double w = weight[k];
    for (long i = 0; i < samples; i++)
      out[i] += w * in[i + k];
  }
#endif
  return out[0];
}
