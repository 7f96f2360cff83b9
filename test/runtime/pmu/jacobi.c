// One directive gives a Jacobi solver its cycles, instructions and CPI: through PAPI's presets, where
// PAPI has none, where it does not know the CPU at all, and in a program that cannot load it. qemu
// takes two cycles for each instruction.
// REQUIRES: pmu-guest
// RUN: %cc -O2 -c %s -o %t.o && %link %t.o -lpragmeter -o %t
// RUN: %guest --cpu=cortex-a57 %t 2>&1 | FileCheck %s --implicit-check-not=note:
// RUN: %guest --cpu=neoverse-n1 %t 2>&1 | tr -s ' \n' ' ' | FileCheck %s --check-prefixes=CHECK,NO-PRESETS
// RUN: %guest --cpu=cortex-a72 %t 2>&1 | tr -s ' \n' ' ' | FileCheck %s --check-prefixes=CHECK,UNKNOWN
// RUN: %link -static %t.o -lpragmeter -o %t
// RUN: %guest %t 2>&1 | tr -s ' \n' ' ' | FileCheck %s --check-prefixes=CHECK,STATIC
// CHECK: centre 0.2{{[0-9]+}}
// CHECK: Counters CPI PAPI_TOT_CYC PAPI_TOT_INS
// CHECK: solve 2.00 {{[1-9][0-9]*,...,... +[1-9][0-9]*,...,...}}
// NO-PRESETS: note: PAPI_TOT_CYC, PAPI_TOT_INS: counted with the kernel's generic events, because
// NO-PRESETS-SAME: PAPI 7.0 has no presets for this CPU; {{.*}} with PAPI 7.1 or later
// UNKNOWN: generic events, because PAPI 7.0 does not know this CPU {{.*}} with PAPI 7.2 or later
// STATIC: generic events, because a static program cannot load PAPI
#include <stdio.h>

enum { N = 31, Sweeps = 1000 };
static double grids[2][N + 2][N + 2];

int main(void) {
  for (int j = 1; j <= N; j++)
    grids[0][0][j] = grids[1][0][j] = 1;
#pragma meter region("solve")
  for (int sweep = 0; sweep < Sweeps; sweep++) {
    double (*u)[N + 2] = grids[sweep % 2], (*next)[N + 2] = grids[1 - sweep % 2];
    for (int i = 1; i <= N; i++)
      for (int j = 1; j <= N; j++)
        next[i][j] = (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]) / 4;
  }
  printf("centre %f\n", grids[0][N / 2 + 1][N / 2 + 1]);
  fflush(stdout);
}
