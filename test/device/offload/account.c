// The account of real work on two devices sums, and each view of it has the same launches.
// RUN: %clang -O1 %offload %s -o %t && rm -rf %t.out
// RUN: env PRAGMETER_OUTPUT=%t.out %t 2>&1 | FileCheck %s --check-prefix=TABLE
// RUN: %check \
// RUN:   'all(abs(sum(r.device.account.values()) - 2 * r.seconds) < 1e-9 for r in report.regions if "device" in r)' \
// RUN:   'row("first").device.account.initialisation > 0' \
// RUN:   'row("computing").device.account.kernels >= 0.2' \
// RUN:   'abs(row("computing").device.account.kernels - row("computing").device.kernel_seconds) < 1e-5' \
// RUN:   'row("idling").device.account.host >= 0.2' \
// RUN:   'row("overlapping").device.kernel_seconds >= 0.4' \
// RUN:   'row("overlapping").device.account.kernels < row("overlapping").device.kernel_seconds' \
// RUN:   'row("copying").device.resident_seconds <= row("copying").seconds - row("copying").device.transfer_seconds + 1e-5' \
// RUN:   'row("computing").device.calls.api.seconds <= row("computing").seconds - 0.2' \
// RUN:   '"device" not in row("no device")' \
// RUN:   '[(d.number, d.launches) for d in report.devices] == [(0, 6), (1, 1)]' \
// RUN:   'sum(k.launches for k in report.kernels) == sum(s.device.launches for s in report.sites) == 7' \
// RUN:   -- --report %t.out
// RUN: pragmeter report --by=device %t.out | FileCheck %s --check-prefix=DEVICE
// RUN: pragmeter report --by=kernel %t.out | FileCheck %s --check-prefix=KERNEL
// RUN: pragmeter report --by=site %t.out | FileCheck %s --check-prefix=SITE

// TABLE: Time account {{ *}}Kernels  Transfers {{ *}}Init {{ *}}Alloc {{ *}}API {{ *}}Host  Profiler
// TABLE: {{^}}GPU {{.*}} Verdict
// TABLE: {{^}}computing {{.*}} GPU-bound
// TABLE: {{^}}idling {{.*}} CPU-bound
// TABLE: {{^}}copying {{.*}} transfer-bound
// TABLE: note: Resident is an estimate
// DEVICE: By device
// DEVICE: openmp 0 (generic-64bit)
// DEVICE-NEXT: openmp 1 (generic-64bit)
// KERNEL: By kernel
// KERNEL: {{^}}nap {{ *}}6
// SITE: By site
// SITE: Transfers
// SITE: to device {{ *}}1 {{ *}}64,000,000
#include <omp.h>
#include <stdlib.h>
#include <unistd.h>

// The host device can call the C library.
static void nap(int device, int milliseconds) {
#pragma meter region("nap")
#pragma omp target device(device)
  usleep(milliseconds * 1000);
}

int main(void) {
#pragma meter region("first")
  nap(0, 0);
#pragma meter region("computing")
  nap(0, 200);
#pragma meter region("idling")
  {
    nap(0, 0);
    usleep(200000);
  }
#pragma meter region("no device")
  usleep(1000);

  nap(0, 0);
#pragma meter region("overlapping")
#pragma omp parallel num_threads(2)
  nap(omp_get_thread_num(), 200);

  const int size = 64000000;
  char *data = calloc(size, 1);
#pragma meter region("copying")
#pragma omp target map(tofrom : data[0 : size])
  data[0] = 1;
  return data[0] != 1;
}
