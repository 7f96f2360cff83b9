// Thousands of short-lived threads keep their data, and leak neither memory nor descriptors.
// RUN: %cc -pthread %s -o %t
// RUN: env PRAGMETER_FLUSH=0 %rows %t | FileCheck %s
// RUN: env PRAGMETER_FLUSH=0 PRAGMETER_EVENTS=os %check 'report.threads == 9000' \
// RUN:   'count(row("brief"), "perf::PAGE-FAULTS") is not None' -- %t
// CHECK: brief calls=9000
#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#pragma meter region
static void *brief(void *unused) { return unused; }

static void runThreads(int count) {
  for (pthread_t thread; count-- > 0; pthread_join(thread, NULL))
    assert(pthread_create(&thread, NULL, brief, NULL) == 0);
}

static long mappedBytes(int *freeDescriptor) {
  long pages = 0;
  FILE *file = fopen("/proc/self/statm", "r");
  assert(fscanf(file, "%ld", &pages) == 1);
  *freeDescriptor = fileno(file);
  fclose(file);
  return pages * getpagesize();
}

int main(void) {
  int descriptorBefore, descriptorAfter;
  runThreads(1500);
  // Trees wait to be freed while the keeper reads them, so on a busy host the heap may grow once.
  int growths = 0;
  for (int round = 0; round < 3; round++) {
    const long before = mappedBytes(&descriptorBefore);
    runThreads(2500);
    growths += mappedBytes(&descriptorAfter) - before >= 1 << 20;
    assert(descriptorAfter == descriptorBefore);
  }
  assert(growths <= 1);
}
