// Hidden FP64: all the data is float, and the literals are not.
#include <stdio.h>

enum { Count = 2048 };
static float u[Count], flux[Count];

int main(void) {
  for (int i = 0; i < Count; i++)
    u[i] = (float)i / Count;

#pragma meter region("flux")
  for (int step = 0; step < 100000; step++)
    for (int i = 0; i < Count; i++)
      flux[i] = 0.3 * flux[i] + u[i] * (0.7 - 0.1 * u[i]);
  printf("%g\n", flux[Count - 1]);
}
