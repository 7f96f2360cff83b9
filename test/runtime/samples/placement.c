// Two threads with the same work on one CPU are not imbalanced.
// RUN: rm -rf %t.out && %cc -O1 -fopenmp %s -o %t
// RUN: env PRAGMETER_OUTPUT=%t.out %t 2>&1 | FileCheck %s
// RUN: pragmeter report --explain %t.out | FileCheck %s --check-prefix=WHY
// RUN: %check 'report.summary.cpu_wait_share > 0.3' \
// RUN:   '[t.allowed_cpus.isdigit() and t.allowed_cpus in t.used_cpus for t in report.by_process[0].busy_threads] == [True] * 2' \
// RUN:   -- --report %t.out
#define _GNU_SOURCE
#include "Inputs/spin.h"
#include <sched.h>

int main(void) {
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
#pragma meter region("even")
#pragma omp parallel num_threads(2)
  {
    sched_setaffinity(0, sizeof one, &one);
    SPIN(0.3);
  }
}
// CHECK: note: placement: 2 threads share 1 core (CPU {{[0-9]+}}), and wait for a CPU
// WHY: Verdict: sharing a core: 2 threads share 1 core
