// errno and the floating-point flags and traps stay as the program left them, on first use, with
// counters, in work clauses, in the C calls and during the report.
// RUN: %cc -O0 %s -lm -o %t
// RUN: %rows --show=calls,work.flops %t | FileCheck %s
// RUN: env PRAGMETER_EVENTS=os,cpi,nonsense %rows --show=calls,work.flops %t | FileCheck %s
// RUN: %t 2>&1 | FileCheck %s --check-prefix=TABLE
// CHECK: plain calls=3
// CHECK: work calls=3 work.flops=null
// CHECK: whole calls=3 work.flops=18
// CHECK: huge calls=3 work.flops={{1351079888211148[0-9]|1.35.*e\+16}}
// CHECK: mixed calls=3 work.flops=3.3
// CHECK: note: work has no total in 'work': a flops() or bytes() value was negative, infinite or not a number
// TABLE: program-state.c:
#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <fenv.h>
#include <pragmeter/pragmeter.h>

static volatile double zero = 0;
static volatile long double three = 3;
static int traps;

static double clumsy(void) {
  errno = ERANGE;
  return 1 / zero + (double)(1 / three);
}

#define UNDISTURBED assert(errno == EDOM && !fetestexcept(FE_ALL_EXCEPT) && fegetexcept() == traps)

int main(void) {
  feclearexcept(FE_ALL_EXCEPT);
  feenableexcept(FE_ALL_EXCEPT);
  traps = fegetexcept();
  errno = EDOM;
  for (int i = 0; i < 3; i++) {
#pragma meter region("plain")
    UNDISTURBED;
#pragma meter region("work") flops(clumsy())
    {
      UNDISTURBED;
#pragma meter add bytes(clumsy())
      UNDISTURBED;
    }
    // Whole numbers take a short cut, until a sum must be rounded.
#pragma meter region("whole") flops(2.0 * (i + 2))
    UNDISTURBED;
#pragma meter region("huge") flops((1L << 52) - 1)
    UNDISTURBED;
#pragma meter region("mixed") flops(1)
    {
      UNDISTURBED;
#pragma meter add flops(0.1)
    }
    struct pragmeter_totals totals;
    pragmeter_region_totals("plain", &totals, sizeof totals);
    pragmeter_flush();
    UNDISTURBED;
  }
}
