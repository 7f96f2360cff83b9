// Collectors nest, cross and recurse, each with its own exact count, under the old link lines.
// REQUIRES: perf-events
// RUN: gcc %s -o %t %papi_wrap -lpapi -lstdc++
// RUN: env 'CSCSPERF_EVENTS=NO_SUCH_EVENT|perf::PAGE-FAULTS' %t 2>&1 \
// RUN:   | FileCheck %s --strict-whitespace
// RUN: gcc -I%build/include %s %build/lib/libpapi_wrap.a -lpapi -lstdc++ -o %t
// RUN: env 'CSCSPERF_EVENTS=NO_SUCH_EVENT|perf::PAGE-FAULTS' %t 2>&1 \
// RUN:   | FileCheck %s --strict-whitespace
#include "Inputs/pages.h"
#include <papi_wrap.h>

int main(void) {
  int a = pw_new_collector("a"), b = pw_new_collector("b"), c = pw_new_collector("c");
  touch(1);
  pw_start_collector(a);
  touch(1);
  pw_start_collector(b);
  touch(20);
  pw_start_collector(c);
  pw_start_collector(c);
  touch(300);
  pw_stop_collector(c);
  touch(300);
  pw_stop_collector(c);
  pw_stop_collector(a);
  touch(4000);
  pw_stop_collector(b);
  pw_print();
  pw_print_table();
}

// CHECK:      pragmeter: {{.*}}NO_SUCH_EVENT
// CHECK:      Collector a ::
// CHECK-NEXT: {{^}} [      TOTAL ]
// CHECK-NEXT: {{^}} [        621 ]	perf::PAGE-FAULTS
// CHECK:      {{^}} [       4620 ]	perf::PAGE-FAULTS
// CHECK:      {{^}} [        600 ]	perf::PAGE-FAULTS
// CHECK:      collector                         time time (%) perf::PAGE-FAULTS
// CHECK:      {{^b .*}} 4620{{$}}
