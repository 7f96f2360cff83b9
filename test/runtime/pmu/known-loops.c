// Loops of known length are counted to within 50 instructions a call. The first region holds no lazy
// binding, and a parent holds nothing of what its children cost to measure.
// REQUIRES: pmu
// RUN: %cc -O2 -c %s -o %t.o && %link %t.o -lpragmeter -o %t
// RUN: %check 'retires(row("first"), 30e6)' 'row("first").derived.cpi > 0' \
// RUN:   'retires(row("outer"), 6000)' 'retires(row("outer/middle"), 5000)' \
// RUN:   'retires(row("outer/middle/inner"), 3000)' \
// RUN:   'retires(row("crowd"), 0, 1000)' 'retires(row("crowd/empty"), 0, 1000)' \
// RUN:   'retires(row("often"), 1000 * 200, 1000)' -- %guest %t
//
// A timeline costs more, which is taken out too.
// RUN: env PRAGMETER_TRACE=1 %check 'retires(row("crowd"), 0, 1000)' -- %guest %t
#include "spin.h"

// A variable that changes at the top of the frame must not be taken for the return address.
__attribute__((noinline)) static void advance(long *step) { __asm__ volatile("" ::"r"(++*step)); }

int main(void) {
#pragma meter region("first")
  spin(30000000);

#pragma meter region("outer")
  {
    spin(1000);
#pragma meter region("middle")
    {
#pragma meter region("inner")
      spin(3000);
      spin(2000);
    }
  }

  long step = 0;
#pragma meter region("crowd")
  for (int i = 0; i < 1000; i++) {
    advance(&step);
#pragma meter region("empty")
    __asm__ volatile("");
  }

  for (int i = 0; i < 1000; i++)
#pragma meter region("often")
    spin(200);
}
