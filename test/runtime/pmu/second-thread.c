// The C library's calls grow once a process has had a second thread, long after calibration.
// REQUIRES: pmu
// RUN: %cc -O2 -c %s -o %t.o && %link %t.o -lpragmeter -o %t
// RUN: env PRAGMETER_FLUSH=0 %check 'retires(row("alone"), 100 * 1000, 50)' \
// RUN:   'retires(row("on thread"), 100 * 1000, 50)' 'retires(row("later"), 100 * 1000, 50)' \
// RUN:   -- %guest %t
#include "spin.h"

#include <pthread.h>

static void *onThread(void *unused) {
  for (int i = 0; i < 100; i++)
#pragma meter region("on thread")
    spin(1000);
  return unused;
}

int main(void) {
  for (int i = 0; i < 100; i++)
#pragma meter region("alone")
    spin(1000);
  pthread_t thread;
  pthread_create(&thread, NULL, onThread, NULL);
  pthread_join(thread, NULL);
  for (int i = 0; i < 100; i++)
#pragma meter region("later")
    spin(1000);
}
