// With many threads, a few keep enough samples to show their footprints.
// REQUIRES: sampling, x86-64
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %cc -O1 -pthread %s -o crowd
// RUN: env PRAGMETER_HOTSPOTS=1000 PRAGMETER_OUTPUT=out ./crowd
// RUN: python3 -c 'import json, sys; loop = json.load(open(sys.argv[1]))["hot_code"]["loops"][0]; \
// RUN:   assert 100 < loop["samples"] < 6000 and 6e4 < loop["streams"][0]["footprint"] < 1e5, loop' out/*
#include "Inputs/spin.h"
#include <pthread.h>

enum { threads = 16, length = 10000 };
double data[threads][length];

static void *work(void *own) {
  volatile double *values = own;
#pragma meter region("work")
  for (const double end = cpuSeconds() + 0.45; cpuSeconds() < end;)
    for (int turn = 0; turn < 100; turn++)
      for (int i = 0; i < length; i++)
        values[i] += 1;
  return 0;
}

int main(void) {
  pthread_t all[threads];
  for (int i = 0; i < threads; i++)
    pthread_create(all + i, 0, work, data[i]);
  for (int i = 0; i < threads; i++)
    pthread_join(all[i], 0);
}
