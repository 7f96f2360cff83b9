// A gauge gives its highest reading. What is no count, or no event at all, is null with a note.
// REQUIRES: papi
// RUN: %cc -O1 %s -lsde -o %t
// DEFINE: %{show} = %rows --show=counters.sde:::T::level,counters.sde:::T::depth,counters.sde:::T::late
// RUN: env PRAGMETER_EVENTS='sde:::T::level,sde:::T::depth,sde:::T::late,sde:::T::real,sde:::T::ratio,sde:::T::typo' \
// RUN:   %{show},counters.sde:::T::real,counters.sde:::T::typo %t | FileCheck %s
// CHECK: outer counters.sde:::T::level=-20 counters.sde:::T::depth=null counters.sde:::T::late=9
// CHECK-SAME: real=null counters.sde:::T::typo=null
// CHECK-NEXT: outer/inner counters.sde:::T::level=-20 counters.sde:::T::depth=null counters.sde:::T::late=9
// CHECK-NEXT: after counters.sde:::T::level=-70
// CHECK-DAG: note: sde:::T::ratio: its values are not whole numbers
// CHECK-DAG: note: sde:::T::real: its values are not whole numbers
// CHECK-DAG: note: sde:::T::depth: it went down{{.*}}@max
// CHECK-DAG: note: sde:::T::typo: no library registered it
// CHECK-DAG: note: sde:::T::level: the highest reading
//
// RUN: env PRAGMETER_EVENTS='sde:::T::level@mean,sde:::T::depth@MAX,sde:::T::late' %{show} %t \
// RUN:   | FileCheck %s --check-prefix=TOLD
// TOLD: outer counters.sde:::T::level=null counters.sde:::T::depth=8
// TOLD: after counters.sde:::T::level=null counters.sde:::T::depth=2
// TOLD: note: sde:::T::level: @mean is none of @process, @node, @sum and @max
#include <sde_lib.h>

static long long level = -50, depth, late;
static double real, ratio = 0.5;

int main(void) {
  const papi_handle_t library = papi_sde_init("T");
  papi_sde_register_counter(library, "level", PAPI_SDE_INSTANT, PAPI_SDE_long_long, &level);
  papi_sde_register_counter(library, "depth", PAPI_SDE_INSTANT, PAPI_SDE_long_long, &depth);
  papi_sde_register_counter(library, "real", PAPI_SDE_DELTA, PAPI_SDE_double, &real);
  papi_sde_register_counter(library, "ratio", PAPI_SDE_INSTANT, PAPI_SDE_double, &ratio);
#pragma meter region("outer")
  {
    papi_sde_register_counter(library, "late", PAPI_SDE_DELTA, PAPI_SDE_long_long, &late);
#pragma meter region("inner")
    level = -20, depth = 8, late = 9, real = 1.5;
    level = -70, depth = 2;
  }
#pragma meter region("after")
  level = -90;
}
