// PAPI works some presets out in floating point, which must leave the program's flags alone.
// REQUIRES: pmu-guest
// RUN: %cc -O2 -c %s -o %t.o && %link %t.o -lpragmeter -lm -o %t
// RUN: printf 'CPU,arm_ac57\nPRESET,PAPI_INT_INS,DERIVED_POSTFIX,N0|7|/|,INST_RETIRED\n' > %t.csv
// RUN: env PAPI_CSV_EVENT_FILE=%t.csv PRAGMETER_EVENTS=PAPI_INT_INS \
// RUN:   %check 'abs(count(row("spin"), "PAPI_INT_INS") - 1e5) < 100' -- %guest %t
#include "spin.h"

#include <fenv.h>

int main(void) {
  feclearexcept(FE_ALL_EXCEPT);
  for (int i = 0; i < 10; i++)
#pragma meter region("spin")
    spin(70000);
  return fetestexcept(FE_ALL_EXCEPT) != 0;
}
