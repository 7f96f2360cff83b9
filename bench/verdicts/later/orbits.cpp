// Duffing oscillators, each followed to its end before the next: a step needs the one before it.
// limit: dependency
// data: L1
// flags: -O2 -ffast-math
// advice: interleav|independent|interchang|swap|several .*(at once|at a time|together)
#include "../driver.h"

#include <vector>

namespace {
struct Orbit {
  double position, momentum;

  void leap(double dt) {
    momentum += dt * position * (1 - position * position);
    position += dt * momentum;
  }
};

constexpr int steps = 400;
std::vector<Orbit> orbits;
} // namespace

void prepare(long bytes) {
  orbits.resize(bytes / sizeof(Orbit));
  for (Orbit &orbit : orbits)
    orbit = {1 + uniform(), uniform()};
}

double advance() {
#pragma meter region("integrate")
#ifdef TWIN
  for (int step = 0; step < steps; step++)
    for (Orbit &orbit : orbits)
      orbit.leap(0.01);
#else
  for (Orbit &orbit : orbits)
    for (int step = 0; step < steps; step++)
      orbit.leap(0.01);
#endif
  return orbits[0].position;
}
