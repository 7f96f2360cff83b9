// Fitted material laws on float data, whose literals make every operation a double one.
// limit: arithmetic
// data: L2
// flags: -O3 -march=native
// advice: [0-9]f\b|single|precision|fp32|literal
#include "../driver.h"

#ifdef TWIN
#define REAL(literal) literal##f
#else
#define REAL(literal) literal
#endif

static long cells;
static float *temperature, *diffusivity;

void prepare(long bytes) {
  cells = bytes / 8;
  temperature = allocate(cells * 4);
  diffusivity = allocate(cells * 4);
  for (long i = 0; i < cells; i++)
    temperature[i] = (float)uniform();
}

double advance(void) {
#pragma meter region("laws")
  for (long i = 0; i < cells; i++) {
    const float t = temperature[i];
    diffusivity[i] =
        (REAL(1.79) + t * (REAL(-5.3) + t * (REAL(9.7) + t * (REAL(-9.1) + t * REAL(3.3))))) *
        (REAL(0.56) + t * (REAL(0.21) + t * (REAL(-0.13) + t * REAL(0.04)))) *
        (REAL(4.21) + t * (REAL(-0.27) + t * (REAL(0.61) + t * REAL(-0.33)))) *
        (REAL(1.01) + t * (REAL(0.02) + t * REAL(-0.07)));
  }
  return diffusivity[0];
}
