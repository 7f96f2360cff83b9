/* Prints the nanoseconds of one empty function under XRay, and of two clock reads. */
#include "timing.h"

__attribute__((noinline, xray_always_instrument)) static void empty(void) { NOTHING; }

static void calls(long repeats) {
  for (long i = 0; i < repeats; i++)
    empty();
}

int main(void) {
  double call = 0, floor = 0;
  for (int round = 0; round < 100; round++) {
    keepFastest(&call, calls, 1000);
    keepFastest(&floor, twoClockReads, 8000);
  }
  printf("%f %f\n", call, floor);
}
