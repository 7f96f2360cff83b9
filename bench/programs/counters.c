/* Prints the nanoseconds of one empty region with counters, and of two PAPI_read of those counters.
 * With HIGH_LEVEL defined, the region is one of PAPI's high-level API.
 *
 * A thread can run only one event set, so the floor reads the very set that the regions use. */
#include "timing.h"

#include <papi.h>
#include <pragmeter/annotate.h>

static int set;

static void regions(long repeats) {
  for (long i = 0; i < repeats; i++) {
#ifdef HIGH_LEVEL
    PAPI_hl_region_begin("empty");
    PAPI_hl_region_end("empty");
#else
    PRAGMETER(region("empty")) NOTHING;
#endif
  }
}

static void twoReads(long repeats) {
  long long before[8], after[8];
  for (long i = 0; i < repeats; i++) {
    PAPI_read(set, before);
    PAPI_read(set, after);
  }
}

static int findRunningSet(void) {
  for (set = 0; PAPI_is_initialized() && set < 16; set++) {
    int state = 0;
    if (PAPI_state(set, &state) == PAPI_OK && (state & PAPI_RUNNING))
      return PAPI_num_events(set) == 2;
  }
  return 0;
}

int main(void) {
  regions(1);
  if (!findRunningSet()) {
    puts("unavailable");
    return 0;
  }
  double region = 0, floor = 0;
  for (int round = 0; round < 500; round++) {
    keepFastest(&region, regions, 100);
    keepFastest(&floor, twoReads, 100);
  }
  printf("%f %f\n", region, floor);
}
