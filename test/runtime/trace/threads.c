// Calls nest on their threads' tracks. Full buffers keep the outer regions, and count the rest.
// RUN: %clang -O2 -fopenmp %s -o %t
// RUN: for settings in A=b PRAGMETER_CLOCK=system PRAGMETER_EVENTS=os; do \
// RUN:   %{traced} $settings %t 2>&1 | grep 'For the timeline' && %{timeline} | FileCheck %s --implicit-check-not=note: || exit; done
// CHECK: thread 0 | "main" <b> 1
// CHECK: thread 0 | "main" <b>/step 3000
// CHECK: thread 0 | "main" <b>/team/share 1
// CHECK: thread 1 | team/share 1

// RUN: %{traced} PRAGMETER_TRACE_EVENTS=2000 %t && %{timeline} | FileCheck %s --check-prefix=FULL
// RUN: %check 'report.regions[1].calls == 3000 and any("timeline lacks" in n for n in report.notes)' -- --report %t.d
// FULL: thread 0 | "main" <b> 1
// FULL: note: the timeline lacks {{(1,00|9.)[0-9]}} events

// RUN: rm -rf %t.d && env PRAGMETER_OUTPUT=%t.d %t
// RUN: not pragmeter report --format=trace %t.d 2>&1 | grep PRAGMETER_TRACE=1
// RUN: rm -rf %t.d && mkdir %t.d && (cd %t.d && env PRAGMETER_TRACE=1 %t && pragmeter report --format=trace pragmeter-* | grep step | count 3000)

// RUN: rm -rf %t.d && mkdir %t.d && (cd %t.d && env PRAGMETER_TRACE=1 pragmeter run %t && pragmeter report --format=trace pragmeter-* > /dev/null)

// RUN: %if mpi %{ %{traced} %mpirun -n 2 %t && %{timeline} | FileCheck %s --check-prefix=RANKS %}
// RANKS: rank 0: {{.*}} thread 1 | team/share 1
// RANKS: rank 1: {{.*}} thread 1 | team/share 1
#pragma meter region("\"main\" <b>")
int main(void) {
  for (int i = 0; i < 3000; i++) {
#pragma meter region("step")
    {}
  }
#pragma meter region("team")
#pragma omp parallel num_threads(2)
  {
#pragma meter region("share")
    {}
  }
}
