// A run ends in the summary, and real samples show strides and footprints, with no --work.
// REQUIRES: sampling, x86-64
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: pragmeter-cc --auto=functions gcc -O1 -g %s -o loops
// RUN: env -u PRAGMETER_SUMMARY ./loops 2>screen && FileCheck %s <screen
// RUN: test "$(wc -l <screen)" -le 40
// RUN: env PRAGMETER_OUTPUT=out PRAGMETER_HOTSPOTS=2000 ./loops 2>&1 | not grep 'Hot site'
// RUN: python3 %S/Inputs/streams.py out/*.json
// RUN: pragmeter report --summary out | FileCheck %s --implicit-check-not=Calls
// RUN: not pragmeter report --summary --format=csv out 2>&1 | grep 'leave one out'
// CHECK: Time: {{.*}}computing
// CHECK: Hot site
// CHECK-DAG: across {{.*}}loops.c:[[#]] {{stride|cpu-shared}}
// CHECK-DAG: small {{.*}}loops.c:
#include "Inputs/spin.h"

enum { rows = 2048, few = 512 };
double grid[rows][rows], line[few];

__attribute__((noinline)) void across(void) {
  for (int j = 0; j < rows; j++)
    for (int i = 0; i < rows; i++)
      grid[i][j] += 1;
}

__attribute__((noinline)) void small(void) {
  for (int turn = 0; turn < 10000; turn++)
    for (int i = 0; i < few; i++)
      line[i] += 1;
}

int main(void) {
  for (const double end = cpuSeconds() + 0.4; cpuSeconds() < end;)
    across();
  for (const double end = cpuSeconds() + 0.2; cpuSeconds() < end;)
    small();
}
