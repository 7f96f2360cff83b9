// Clauses, warm-up and recursion each take another way through the runtime.
// REQUIRES: pmu
// RUN: %cc -O2 -c %s -o %t.o && %link %t.o -lpragmeter -o %t
// RUN: %check 'retires(row("clauses"), 100 * 1000, 100)' 'retires(row("adds"), 100 * 1000, 100)' \
// RUN:   'retires(row("warm-up"), 100 * 1000, 100)' 'retires(row("warm-up/late"), 50 * 1000, 50)' \
// RUN:   'retires(row("uncancellable"), 100 * 1000, 50)' \
// RUN:   'retires(row("descend"), 100 * 1000, 100)' \
// RUN:   'retires(row("a/b/c/descend"), 100 * 1000, 100)' -- %guest %t
// RUN: env PRAGMETER_EVENTS=cpi,os,perf::MINOR-FAULTS,perf::MAJOR-FAULTS \
// RUN:   %check 'retires(row("warm-up"), 100 * 1000, 50)' -- %guest %t
#include "spin.h"

#include <pthread.h>

#pragma meter region
__attribute__((noinline)) static void descend(int depth) {
  if (depth > 1)
    descend(depth - 1);
  spin(1000);
}

int main(void) {
#pragma meter region("clauses")
  for (int i = 0; i < 100; i++)
#pragma meter region flops(2) bytes(16)
    spin(1000);

#pragma meter region("adds")
  for (int i = 0; i < 100; i++) {
    spin(1000);
#pragma meter add flops(2)
  }

#pragma meter region("warm-up")
  for (int i = 0; i < 100; i++)
#pragma meter region("late") skip(50)
    spin(1000);

  descend(100);
#pragma meter region("a")
  {
#pragma meter region("b")
    {
#pragma meter region("c")
      descend(100);
    }
  }

  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
  for (int i = 0; i < 100; i++)
#pragma meter region("uncancellable")
    spin(1000);
}
