// Radiative cooling, with pow for powers that are whole numbers.
// limit: library
// data: L2
// flags: -O2
// advice: multipl|(fewer|avoid|replace).*(calls|pow)|call.* less
#include "../driver.h"

#include <math.h>

static long cells;
static double *temperature, *loss;

void prepare(long bytes) {
  cells = bytes / 16;
  temperature = newField(cells), loss = newField(cells);
}

double advance(void) {
#pragma meter region("cool")
  for (long i = 0; i < cells; i++) {
    const double t = temperature[i];
#ifdef TWIN
    loss[i] = 5.67 * (t * t) * (t * t) + 0.3 * t * t * t;
#else
    loss[i] = 5.67 * pow(t, 4) + 0.3 * pow(t, 3);
#endif
  }
  return loss[0];
}
