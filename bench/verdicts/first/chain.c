// The mass of a polymer whose beads are linked in an order that has nothing to do with memory's.
// limit: latency
// data: memory
// flags: -O2
// advice: order|contiguous|array|sort|renumber
#include "../driver.h"

struct Bead {
  struct Bead *next;
  double mass, position[3], velocity[3];
};

static struct Bead *beads;

void prepare(long bytes) {
  long count = 1;
  while (2 * count * (long)sizeof *beads <= bytes)
    count *= 2;
  beads = allocate(count * (long)sizeof *beads);
  for (long i = 0; i < count; i++) {
#ifdef TWIN
    const long next = i + 1;
#else
    const long next = 1664525 * i + 1013904223; // It visits all of any power of two.
#endif
    beads[i] = (struct Bead){.next = &beads[next & (count - 1)], .mass = uniform()};
  }
}

double advance(void) {
  double mass = 0;
  const struct Bead *bead = beads;
#pragma meter region("weigh")
  do {
    mass += bead->mass;
    bead = bead->next;
  } while (bead != beads);
  return mass;
}
