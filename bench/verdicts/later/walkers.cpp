// Walks on a large random network, one at a time: a hop's address comes from the load before it.
// limit: latency
// data: memory
// flags: -O3 -march=native
// advice: interleav|independent|several .*(at once|at a time|together)
#include "../driver.h"

#include <array>
#include <vector>

namespace {
struct Site {
  std::array<unsigned, 4> links;
  double energy, weight;
};

constexpr int hops = 4000;
std::vector<Site> sites;
std::array<unsigned, 32> walkers;

unsigned anySite() { return static_cast<unsigned>(uniform() * sites.size()); }

double hop(unsigned &walker, int step) {
  const Site &site = sites[walker];
  walker = site.links[step % 4];
  return site.energy * site.weight;
}
} // namespace

void prepare(long bytes) {
  sites.resize(bytes / sizeof(Site));
  for (Site &site : sites)
    site = {{anySite(), anySite(), anySite(), anySite()}, uniform(), 1};
}

double advance() {
  for (unsigned &walker : walkers)
    walker = anySite();
  double energy = 0;
#pragma meter region("walk")
#ifdef TWIN
  for (int step = 0; step < hops; step++)
    for (unsigned &walker : walkers)
#else
  for (unsigned &walker : walkers)
    for (int step = 0; step < hops; step++)
#endif
      energy += hop(walker, step);
  return energy;
}
