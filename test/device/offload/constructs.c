// Each construct is charged with its own launches, copies and bytes.
// RUN: %clang -O1 %offload %s -o %t
// RUN: %rows --show=calls,device.launches,device.transfers,device.bytes_to_device,device.bytes_from_device %t \
// RUN:   | sed 's/device\.//g; s/bytes_\|_device//g' | FileCheck %s

// With nothing to tell of devices, figures are absent and not 0.
// RUN: %clang -O1 -fopenmp -DHOST_ONLY %s -o %t.host
// RUN: %rows --show=kind %t.host | FileCheck %s --check-prefix=ABSENT
// RUN: env OMP_TOOL=disabled %check \
// RUN:   'row("all").device.launches is None and row("all").device.account is None' \
// RUN:   'any("no device figures" in note for note in report.notes)' -- %t
// ABSENT: note: there are no device figures for {{.*}} OpenMP reported no device

// RUN: env PRAGMETER=off %t 2>&1 | count 0
#include <omp.h>

static double a[1000];
static float b[1000];

int main(void) {
  // CHECK: {{^}}all calls=1 launches=7 transfers=13 to=32100 from=16880
#pragma meter begin("all")
  // CHECK-NEXT: target enter data at constructs.c:[[#@LINE+1]] calls=1 launches=0 transfers=1 to=8000 from=0
#pragma omp target enter data map(to : a)
  // CHECK-NEXT: target at constructs.c:[[#@LINE+2]] calls=3 launches=3 transfers=3 to=12000 from=0
  for (int step = 0; step < 3; ++step)
#pragma omp target teams distribute parallel for map(to : b)
    for (int i = 0; i < 1000; ++i)
      a[i] += b[i] + 1;
  // CHECK-NEXT: target update at constructs.c:[[#@LINE+1]] calls=1 launches=0 transfers=1 to=0 from=80
#pragma omp target update from(a[0 : 10])
  // CHECK-NEXT: target exit data at constructs.c:[[#@LINE+1]] calls=1 launches=0 transfers=1 to=0 from=8000
#pragma omp target exit data map(from : a)

  // CHECK-NEXT: target data at constructs.c:[[#@LINE+2]] calls=1 launches=1 transfers=2 to=4000 from=4000
  // CHECK-NEXT: target at constructs.c:[[#@LINE+2]] calls=1 launches=1 transfers=0 to=0 from=0
#pragma omp target data map(tofrom : b)
#pragma omp target
  b[0] = 5;

  // It runs later, on one of the runtime's own threads, and makes a task itself.
  // CHECK-NEXT: /later calls=2 launches=2 transfers=2 to=8000 from=0
  float *all = b;
  for (int task = 0; task < 2; ++task) {
#pragma meter region("later")
#pragma omp target parallel map(always, to : all[0 : 1000]) nowait num_threads(1)
#pragma omp task
    all[1] += 1;
  }
#pragma omp taskwait

  // CHECK-NEXT: /by hand calls=1 launches=0 transfers=2 to=100 from=4000
#ifndef HOST_ONLY
#pragma meter region("by hand")
  {
    void *memory = omp_target_alloc(sizeof b, 1);
    float copy[1000];
    omp_target_memcpy(memory, b, 100, 0, 0, 1, omp_get_initial_device());
    omp_target_memcpy(copy, memory, sizeof copy, 0, 0, omp_get_initial_device(), 1);
    omp_target_free(memory, 1);
  }
#endif

  // Its work goes to the region around it.
#pragma meter ignore
#pragma omp target map(from : a[0 : 100])
  a[0] = 3;
#pragma meter end
  return a[0] != 3 || a[999] != 3 || b[0] != 5;
}
