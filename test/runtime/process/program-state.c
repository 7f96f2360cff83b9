// errno and the floating-point flags and traps stay as the program left them, on first use, with
// counters, in work clauses, in the C calls and during the report.
// RUN: %cc -O0 %s -lm -o %t
// RUN: %rows --show=calls,work.flops %t | FileCheck %s
// RUN: env PRAGMETER_EVENTS=os,cpi,nonsense %rows --show=calls,work.flops %t | FileCheck %s
// RUN: %t 2>&1 | FileCheck %s --check-prefix=TABLE
// CHECK: plain calls=6
// CHECK: work calls=6 work.flops=null
// CHECK: whole calls=6 work.flops=54
// CHECK: huge calls=6 work.flops={{2\.?7021597}}
// CHECK: mixed calls=6 work.flops={{6.6|6.59999}}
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
  errno = EDOM;
  for (long i = 0; i < 6; i++) {
    if (i == 3)
      feenableexcept(FE_ALL_EXCEPT);
    traps = fegetexcept();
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
#pragma meter region("rounded") flops(3.0 * (300001 + 2 * i) * 300001 * 300001 * (i % 2))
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
