// A collector counts each thread of the teams inside it, and works inside a team as well.
// REQUIRES: perf-events
// RUN: gcc -fopenmp %s -o %t.gomp %papi_wrap
// RUN: clang -fopenmp %s -o %t.omp %papi_wrap
// RUN: export CSCSPERF_EVENTS=perf::PAGE-FAULTS OMP_NUM_THREADS=3 OMP_MAX_ACTIVE_LEVELS=2
// RUN: %t.gomp 2>&1 | FileCheck %s --strict-whitespace
// RUN: %t.omp 2>&1 | FileCheck %s --strict-whitespace
// RUN: env OMP_TOOL=disabled %t.omp 2>&1 | FileCheck %s --check-prefix=UNSEEN
#include "Inputs/pages.h"
#include <omp.h>
#include <papi_wrap.h>

int main(void) {
  int serial = pw_new_collector("serial"), inside = pw_new_collector("inside");
  int nested = pw_new_collector("nested");

#pragma omp parallel
  touch(5000);

  for (int round = 0; round < 2; ++round) {
    pw_start_collector(serial);
#pragma omp parallel
    {
      touch(1000 * (omp_get_thread_num() + 1));
      if (omp_get_thread_num() != 1) {
        pw_start_collector(inside);
        touch(500);
        pw_stop_collector(inside);
      }
    }
    pw_stop_collector(serial);
#pragma omp parallel
    touch(5000);
  }

  pw_start_collector(nested);
#pragma omp parallel num_threads(2)
  {
    int outer = omp_get_thread_num();
#pragma omp parallel num_threads(2)
    touch(1000 + 1000 * outer);
  }
  pw_stop_collector(nested);
  pw_print();
}

// The OpenMP runtime has a few page faults of its own.
// CHECK:      Collector serial ::
// CHECK-NEXT: {{^}}   THREAD 0   THREAD 1   THREAD 2 [      TOTAL ]
// CHECK-NEXT: {{^}}       30{{..}}       40{{..}}       70{{..}} [      140{{..}} ]	perf::PAGE-FAULTS
// CHECK:      Collector inside ::
// CHECK:      {{^}}       1000          0       1000 [       2000 ]
// CHECK:      Collector nested ::
// CHECK:      {{^}}       2{{[01]..}}       4{{[01]..}}          0 [       6{{[0-3]..}} ]

// UNSEEN: pragmeter: collectors have no counts, as OpenMP teams went unseen: OMP_TOOL
// UNSEEN: - - - [ - ]
