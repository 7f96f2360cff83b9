/* Functions that --auto measures, beside twins that it ignores. Prints a name and two figures for
 * each case: the time of a call with and without a region, or the estimated and the fully timed
 * one. */
#include "timing.h"

#include <pragmeter/pragmeter.h>
#include <stdlib.h>

#define KEEP __attribute__((noinline))
#define CHAIN                                                                                      \
  for (; steps > 0; steps--)                                                                       \
    x = x * x * 0.25 + 0.5;                                                                        \
  return x
#define EACH(call)                                                                                 \
  while (repeats--)                                                                                \
  call

static volatile double value = 0.5;
static volatile int length;

KEEP static void empty(void) { NOTHING; }
KEEP static double tiny(double x) { return (x + 1) / 3 + 1; }
KEEP static double sampled(double x, int steps) { CHAIN; }

#pragma meter region("timed")
KEEP static double timed(double x, int steps) { CHAIN; }

#pragma meter ignore
KEEP static double bareTiny(double x) { return (x + 1) / 3 + 1; }

#pragma meter ignore
KEEP static void bareEmpty(void) { NOTHING; }

static void callBareEmpty(long repeats) { EACH(bareEmpty()); }
static void callEmpty(long repeats) { EACH(empty()); }
static void callTiny(long repeats) { EACH(value = tiny(value)); }
static void callBareTiny(long repeats) { EACH(value = bareTiny(value)); }

static double secondsIn(const char *name) {
  struct pragmeter_totals totals = {0};
  pragmeter_region_totals(name, &totals, sizeof totals);
  return totals.seconds;
}

int main(int argc, char **argv) {
  if (argc == 1) {
    timeBoth("empty", callEmpty, twoClockReads, 200, 20000);
    timeBoth("call", callBareEmpty, twoClockReads, 200, 20000);
    timeBoth("tiny", callTiny, callBareTiny, 200, 20000);
    return 0;
  }
  length = (int)strtol(argv[1], NULL, 10);
  const int calls = 30000000 / length;
  // In turns, and with lengths that vary by half either way.
  for (int done = 0; done < calls; done += 1000) {
    for (int call = 0; call < 1000; call++)
      value = sampled(value, length / 2 + call % (length + 1));
    for (int call = 0; call < 1000; call++)
      value = timed(value, length / 2 + call % (length + 1));
  }
  printf("estimate %f %f\n", 1e9 * secondsIn("sampled") / calls, 1e9 * secondsIn("timed") / calls);
}
