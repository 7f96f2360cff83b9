// A half-migrated program gets both outputs, and its collectors may cross its regions.
// RUN: %cc -fopenmp %s -o %t %papi_wrap
// RUN: env PRAGMETER_EVENTS=os::CONTEXT-SWITCHES %t 2>&1 | FileCheck %s
#include <papi_wrap.h>

int main(void) {
  int old = pw_new_collector("old");
  pw_start_collector(old);
#pragma omp parallel num_threads(2)
  {
#pragma meter region("worker")
    ;
  }
#pragma meter region("new")
  pw_stop_collector(old);
  pw_print();
}

// CHECK: Collector old :: wall time
// CHECK: THREAD 1
// CHECK: Pragmeter:
// CHECK: {{^}}worker {{(\* )?}}2
// CHECK: {{^}}new {{(\* )?}}1
