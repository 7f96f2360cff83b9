// A copy that host work hides is no gain for resident data; one that the thread waits for is. What
// the runtime's helper threads spend on a nowait construct is the waiting thread's time.
// RUN: %clang -O1 %offload %s -o %t
// RUN: %check 'row("hidden").device.resident_seconds > 0.95 * row("hidden").seconds' \
// RUN:   'row("hidden").device.account.transfers > 0 and row("hidden").device.verdict == "CPU-bound"' \
// RUN:   'row("awaited").device.resident_seconds < 0.5 * row("awaited").seconds' \
// RUN:   'row("awaited").device.account.allocation > 0' -- %t
#include <stdlib.h>
#include <unistd.h>

int main(void) {
  const long n = 1 << 26;
  char *a = calloc(n, 1);
#pragma omp target nowait
  ;
#pragma omp taskwait

#pragma meter region("awaited")
  for (int step = 0; step < 4; ++step) {
#pragma omp target map(a[0 : n]) nowait
    a[0]++;
#pragma omp taskwait
  }

#pragma omp target enter data map(to : a[0 : n])
#pragma meter region("hidden")
  {
#pragma omp target update to(a[0 : n]) nowait
    usleep(1000000);
#pragma omp taskwait
  }
}
