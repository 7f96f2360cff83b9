// A counter of the whole process is in a collector once, and in no thread's column.
// REQUIRES: papi
// RUN: gcc -fopenmp -I%build/include %s -L%build/lib -lpapi_wrap -lsde -o %t
// RUN: env CSCSPERF_EVENTS=sde:::T::n OMP_NUM_THREADS=4 OMP_WAIT_POLICY=passive %t 2>&1 | FileCheck %s
// CHECK: Collector around
// CHECK: - - - - [ 1000 ] sde:::T::n
// CHECK: Collector inside
// CHECK: - - - - [ 1000 ] sde:::T::n
#include <papi_wrap.h>
#include <sde_lib.h>

static long long n;

int main(void) {
  papi_sde_register_counter(papi_sde_init("T"), "n", PAPI_SDE_DELTA, PAPI_SDE_long_long, &n);
  const int around = pw_new_collector("around"), inside = pw_new_collector("inside");
  pw_start_collector(around);
#pragma omp parallel
  {
    pw_start_collector(inside);
#pragma omp atomic
    n += 250;
#pragma omp barrier
    pw_stop_collector(inside);
  }
  pw_stop_collector(around);
  pw_print();
}
