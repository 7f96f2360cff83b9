// Ages particles, and so fetches a cache line for one number of each.
// limit: stride
// data: L3
// flags: -O2
// advice: struct(ure)?s? of arrays|\bsoa\b|(own|separate) arrays?|arrays? of (its|their) own|layout
#include "../driver.h"

#include <vector>

namespace {
struct Particle {
  double position[3], velocity[3], force[3], spin[3], mass, charge, radius, age;
};

#ifdef TWIN
std::vector<double> ages;
#endif
std::vector<Particle> particles;
} // namespace

void prepare(long bytes) {
  particles.resize(bytes / sizeof(Particle));
#ifdef TWIN
  ages.resize(particles.size());
#endif
}

double advance() {
  const double dt = uniform();
#ifdef TWIN
  for (double &age : ages)
    age += dt;
  return ages[0];
#else
#pragma meter region("age")
  for (Particle &particle : particles)
    particle.age += dt;
  return particles[0].age;
#endif
}
