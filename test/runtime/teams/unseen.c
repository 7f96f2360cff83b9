// When teams cannot be seen, their figures are null with a note, and never the master's alone.
// DEFINE: %{run} = PRAGMETER_EVENTS=os %rows --show=calls,wait_seconds,counters.perf::PAGE-FAULTS
// TOOL: the other tool runs
// CHECK: serial calls=1 wait_seconds=null counters.perf::PAGE-FAULTS=null
// CHECK: note: OpenMP teams went unseen{{.*}}: [[WHY]]
// RUN: %with_libomp
// RUN: env OMP_TOOL=disabled %{run} %t | FileCheck %s -DWHY='OMP_TOOL is disabled'
//
// A tool that the user asked for keeps its place.
// RUN: clang -DTOOL -shared -fPIC %s -o %t.tool.so
// RUN: env OMP_TOOL_LIBRARIES=%t.tool.so %{run} %t \
// RUN:   | FileCheck %s --check-prefixes=TOOL,CHECK -DWHY=OMP_TOOL_LIBRARIES
// RUN: env %{run} env LD_PRELOAD=%t.tool.so %t \
// RUN:   | FileCheck %s --check-prefixes=TOOL,CHECK -DWHY='another OpenMP tool'
//
// RUN: gcc -fopenmp -c %S/Inputs/library.c -o %t.o && %cc -static %s %t.o -lgomp -o %t
// RUN: env %{run} %t | FileCheck %s -DWHY='libgomp cannot be followed when'
// RUN: %cc %s %t.o `gcc -print-file-name=libgomp.a` -o %t
// RUN: env %{run} %t | FileCheck %s -DWHY='libgomp cannot be followed when'
//
// A measured library in a plain program comes too late for libgomp's calls.
// RUN: %cc -shared -fPIC -Dmain=measured %s -o %t.measured.so
// RUN: echo 'int measured(void); int main(void) { return measured(); }' > %t.c
// RUN: gcc %t.c %t.o -lgomp %t.measured.so -o %t
// RUN: env %{run} %t | FileCheck %s -DWHY='libgomp is called directly'
#ifdef TOOL
#include <omp-tools.h>
#include <stdio.h>

static int initialise(ompt_function_lookup_t lookUp, int device, ompt_data_t *data) {
  return puts("the other tool runs") >= 0;
}
static void finalise(ompt_data_t *data) {}

ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
  static ompt_start_tool_result_t tool = {initialise, finalise};
  return &tool;
}
#else
#include "Inputs/library.h"

static void nothing(int thread) {}

int main(void) {
#pragma meter region("serial")
  inTeam(2, nothing);
  return 0;
}
#endif
