/* usage: region SHAPE THREADS. Prints the nanoseconds of one empty region, and of two clock reads,
 * on the slowest thread. */
#include "timing.h"

#include <pragmeter/annotate.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define REGION(name) PRAGMETER(region(name))

#ifdef FORTRAN
void single(long regions);
#else
static void single(long regions) {
  for (long i = 0; i < regions; i++) {
    REGION("empty") NOTHING;
  }
}
#endif

// clang-format off
static void siblings(long regions) {
  for (long i = 0; i < regions; i += 8) {
    REGION("a") NOTHING; REGION("b") NOTHING; REGION("c") NOTHING; REGION("d") NOTHING;
    REGION("e") NOTHING; REGION("f") NOTHING; REGION("g") NOTHING; REGION("h") NOTHING;
  }
}

static void nested(long regions) {
  for (long i = 0; i < regions; i += 8) {
    REGION("1") { REGION("2") { REGION("3") { REGION("4") {
    REGION("5") { REGION("6") { REGION("7") { REGION("8") { NOTHING; } } } } } } } }
  }
}
// clang-format on

static void withWork(long regions) {
  for (long i = 0; i < regions; i++) {
    PRAGMETER(region("work") flops(2.0 * i) bytes(8.0 * i)) NOTHING;
  }
}

struct Outcome {
  double region, floor;
};

static Batch *shape;
static pthread_barrier_t together;

static void *measure(void *result) {
  struct Outcome best = {0, 0};
  pthread_barrier_wait(&together);
  for (int round = 0; round < 400; round++) {
    keepFastest(&best.region, shape, 8000);
    keepFastest(&best.floor, twoClockReads, 8000);
  }
  *(struct Outcome *)result = best;
  return NULL;
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  shape = !strcmp(argv[1], "siblings") ? siblings
          : !strcmp(argv[1], "nested") ? nested
          : !strcmp(argv[1], "work")   ? withWork
                                       : single;
  int two = !strcmp(argv[2], "2");
  struct Outcome own, other = {0, 0};
  pthread_t thread;
  pthread_barrier_init(&together, NULL, 1 + two);
  if (two)
    pthread_create(&thread, NULL, measure, &other);
  measure(&own);
  if (two)
    pthread_join(thread, NULL);
  if (other.region > own.region)
    own = other;
  printf("%f %f\n", own.region, own.floor);
}
