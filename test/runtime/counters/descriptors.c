// Counters never take the program's last file descriptors. A thread that goes without has null.
// REQUIRES: perf-events
// RUN: %cc -pthread %s -o %t
// RUN: ulimit -n 64 && env PRAGMETER_EVENTS=os %rows --show=calls,counters.perf::PAGE-FAULTS %t \
// RUN:   | FileCheck %s
// CHECK: crowd calls=40 counters.perf::PAGE-FAULTS=null
// CHECK: note: some counters could not be started or read on {{[0-9]+}} threads
#include <assert.h>
#include <pthread.h>
#include <unistd.h>

enum { Threads = 40 };
static pthread_barrier_t all;

#pragma meter region
static void *crowd(void *unused) {
  if (pthread_barrier_wait(&all) == PTHREAD_BARRIER_SERIAL_THREAD)
    for (int i = 0; i < 10; i++)
      assert(dup(0) >= 0);
  pthread_barrier_wait(&all);
  return unused;
}

int main(void) {
  pthread_t threads[Threads];
  pthread_barrier_init(&all, NULL, Threads);
  for (int i = 0; i < Threads; i++)
    pthread_create(&threads[i], NULL, crowd, NULL);
  for (int i = 0; i < Threads; i++)
    pthread_join(threads[i], NULL);
}
