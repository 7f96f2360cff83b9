// CUPTI may trace one pass of a graph's while node. Every output marks what is then a lower bound.
// REQUIRES: cuda
// RUN: %{build}
// RUN: rm -rf %t.out && env PRAGMETER_OUTPUT=%t.out PRAGMETER_TRACE=1 %t 2>&1 | FileCheck %s
// CHECK: {{^solve .*}} >3.00 ms
// CHECK: {{^  loop .*}} >2.00 ms
// CHECK: {{^  plain[^>]*}} 1.00 ms{{[^>]*$}}
// CHECK-NOT: Time account
// CHECK: {{^  loop[ *]+}}>2
// CHECK: note: GPU figures marked > are lower bounds, and there is no time account: 2 launches were

// RUN: %check 'row("solve").device.lower_bound and row("solve/loop").device.kernels[0].lower_bound' \
// RUN:   'row("solve/plain").device.lower_bound is False' 'report.devices[0].lower_bound' \
// RUN:   '{k.name: k.lower_bound for k in report.kernels} == {"body": True, "step()": False}' \
// RUN:   'all(r.device.account is None and r.device.verdict is None for r in report.regions)' \
// RUN:   'report.devices[0].utilisation is None' 'row("solve/loop").derived.gflops_per_second is None' \
// RUN:   -- --report %t.out
// RUN: for by in site kernel device; do pragmeter report --by=$by %t.out | grep -E 'body +>2 +>2.00 ms' || exit 1; done
// RUN: pragmeter report --format=csv %t.out | grep 'solve/loop,.*launches .*kernel_seconds'
// RUN: pragmeter report --format=stable %t.out | grep 'launches>=2'
// RUN: pragmeter report --format=html %t.out -o %t.html && grep '"key":"kernel_seconds".*"marks":"\(>\|\\u003e\)' %t.html
// RUN: pragmeter report --format=trace %t.out -o %t.trace && grep 'conditional nodes' %t.trace
// RUN: not pragmeter diff %t.out %t.out --fail-if='launches>+1%%' 2>&1 | tr -s ' \n' ' ' | grep 'graphs with conditional nodes'

// RUN: %check 'row("solve").device.lower_bound is False and row("solve").device.account' -- %t plain
#include <Control.h>

__global__ void step() {}

int main(int count, char **) {
  doubleKernelTakes(1'000'000);
  cudaStream_t stream;
  cudaGraph_t plain, loop;
  cudaGraphExec_t executable;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
#pragma meter ignore
  step<<<1, 1, 0, stream>>>();
  cudaStreamEndCapture(stream, &plain);
  cudaGraphCreate(&loop, 0);
  doubleAddWhileNode(loop, "body", 10);

#pragma meter region("solve")
  {
    // The second executable graph tends to get the handle of the first.
    cudaGraphInstantiate(&executable, count > 1 ? plain : loop, 0);
    for (int i = 0; i < 2; ++i)
#pragma meter region("loop") flops(1e6)
      cudaGraphLaunch(executable, stream);
    cudaGraphExecDestroy(executable);
    cudaGraphInstantiate(&executable, plain, 0);
#pragma meter region("plain")
    cudaGraphLaunch(executable, stream);
    cudaStreamSynchronize(stream);
  }
}
