// Events of different PAPI components count side by side, and merely linking libpapi is no obstacle.
// REQUIRES: perf-events
// RUN: %cc %s -lsde -Wl,--no-as-needed -lpapi -o %t
// RUN: env PRAGMETER_EVENTS=sde:::T::n,perf::PAGE-FAULTS \
// RUN:   %rows --show=counters.sde:::T::n,counters.perf::PAGE-FAULTS %t | FileCheck %s
// CHECK: step counters.sde:::T::n=14 counters.perf::PAGE-FAULTS=20{{$}}
#include "../../support/fresh-pages.h"

#include <sde_lib.h>

static long long n = 1;

int main(void) {
  papi_sde_register_counter(papi_sde_init("T"), "n", PAPI_SDE_RO | PAPI_SDE_DELTA,
                            PAPI_SDE_long_long, &n);
  touchFreshPages(1);
  for (int i = 0; i < 3; i++) {
#pragma meter region("step") skip(1)
    {
      n += 7;
      touchFreshPages(10);
    }
    n += 100;
  }
}
