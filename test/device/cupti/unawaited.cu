// Figures that would be wrong for work that the host did not wait for, or that had not been recorded.
// REQUIRES: cuda
// RUN: %{build}
// RUN: %check 'abs(row("rated").derived.gflops_per_second - 1000) < 10' \
// RUN:   'row("behind").device.verdict is None and row("behind").derived.gflops_per_second is None' \
// RUN:   'row("on host").device.resident_seconds > 0.99 * row("on host").seconds' -- %t
// RUN: rm -rf %t.out && not env PRAGMETER_OUTPUT=%t.out %t killed
// RUN: %check 'report.regions[-1].calls == 50 and report.regions[-1].device.account is None' \
// RUN:   'any("had not come" in note for note in report.notes)' -- --report %t.out
#include <Control.h>
#include <pragmeter/pragmeter.h>
#include <unistd.h>

__global__ void step() {}
char from[1 << 20], to[1 << 20];

int main(int argc, char **) {
  doubleKernelTakes(1'000'000);
#pragma meter region("rated") flops(1e9)
  step<<<1, 1>>>();
  cudaDeviceSynchronize();
#pragma meter region("on host")
  cudaMemcpy(to, from, sizeof to, cudaMemcpyHostToHost);

  doubleKernelTakes(20'000'000);
  step<<<1, 1>>>();
#pragma meter region("behind") flops(1e9)
  for (int i = 0; i < 50; ++i)
    step<<<1, 1>>>();
  if (argc > 1) {
    pragmeter_flush();
    _exit(1);
  }
}
