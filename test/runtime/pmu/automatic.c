// Automatic regions are sampled, and recurse by a short cut. Neither shows in what encloses them.
// REQUIRES: pmu
// RUN: %auto_cc -O2 -c %s -o %t.o && %link %t.o -lpragmeter -o %t
// RUN: %check 'retires(row("main/many"), 20000 * 100, 20000)' \
// RUN:   'row("main/many/tiny").estimate.untimed_calls > 10000' \
// RUN:   'retires(row("main/descend"), 1000 * 100, 1000)' -- %guest %t
#include "spin.h"

__attribute__((noinline)) void tiny(void) { spin(100); }

__attribute__((noinline)) void many(void) {
  for (int i = 0; i < 20000; i++)
    tiny();
}

__attribute__((noinline)) void descend(int depth) {
  if (depth > 1)
    descend(depth - 1);
  spin(100);
}

int main(void) {
  many();
  descend(1000);
}
