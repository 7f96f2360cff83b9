// Tallies neutron collisions, whose kinds come in a random order.
// limit: branches
// data: L2
// flags: -O3
// advice: sort|group|partition
#include "../driver.h"

#include <stdlib.h>

enum { Elastic, Inelastic, Capture, Fission, Kinds };
typedef struct {
  int kind;
  float energy;
} Event;

static long count;
static Event *events;

#ifdef TWIN
static int byKind(const void *a, const void *b) {
  return ((const Event *)a)->kind - ((const Event *)b)->kind;
}
#endif

void prepare(long bytes) {
  count = bytes / (long)sizeof *events;
  events = allocate(bytes);
  for (long i = 0; i < count; i++) {
    events[i].kind = (int)(Kinds * uniform());
    events[i].energy = (float)uniform();
  }
#ifdef TWIN
  qsort(events, count, sizeof *events, byKind);
#endif
}

double advance(void) {
  double recoil = 0, gamma = 0, absorbed = 0, born = 0;
#pragma meter region("tally")
  for (long i = 0; i < count; i++) {
    const double energy = events[i].energy;
    switch (events[i].kind) {
    case Elastic:
      recoil += 0.14 * energy;
      break;
    case Inelastic:
      gamma += energy * energy;
      break;
    case Capture:
      absorbed += energy;
      break;
    default:
      born += 2.4 + 0.13 * energy;
    }
  }
  return recoil + gamma + absorbed + born;
}
