// Independent oscillators, all of which take one step before any takes the next.
// limit: cache
// data: L3
// flags: -O3 -march=native
// advice: block|til(e|ing)|chunk
#include "../driver.h"

static long members;
static double *position, *velocity, *stiffness;

void prepare(long bytes) {
  members = bytes / 24 / 512 * 512;
  position = newField(members), velocity = newField(members), stiffness = newField(members);
}

__attribute__((noinline)) static void leapfrog(long first, long end, double dt) {
  double *x = position, *v = velocity;
  for (long i = first; i < end; i++) {
    v[i] -= dt * stiffness[i] * x[i];
    x[i] += dt * v[i];
  }
}

double advance(void) {
#pragma meter region("integrate")
#ifdef TWIN
  for (long first = 0; first < members; first += 512)
    for (int step = 0; step < 20; step++)
      leapfrog(first, first + 512, 0.01);
#else
  for (int step = 0; step < 20; step++)
    leapfrog(0, members, 0.01);
#endif
  return position[0];
}
