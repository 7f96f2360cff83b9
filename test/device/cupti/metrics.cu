// PRAGMETER_GPU_METRICS. The real host API plans the passes; the values are the double's.
// REQUIRES: cuda
// RUN: %{build}
// DEFINE: %{verdicts} = %check 'row("compute").device.kernel_verdict == "compute-bound"' \
// DEFINE:   'row("memory").device.kernel_verdict == "memory-bound"' \
// DEFINE:   'row("latency").device.kernel_verdict == "latency-bound"' \
// DEFINE:   'row("compute").device.launches == 2' 'report.metric_passes > 1' \
// DEFINE:   'abs(row("compute").device.kernel_seconds - 0.004) < 1e-5' \
// DEFINE:   'row("compute").device.kernels[0].metrics["sm__throughput.avg.pct_of_peak_sustained_elapsed"] == 85' \
// DEFINE:   'row("compute").device.kernels[0].metrics["dram__bytes_read.sum"] == 2000' \
// DEFINE:   'row("compute").device.kernels[0].grid_max == [4, 1, 1]' \
// DEFINE:   'row("compute").device.kernels[0].occupancy == [0.5, 0.5]' \
// DEFINE:   'row("graph").device.launches == 1' 'row("graph").device.kernel_verdict is None' \
// DEFINE:   'row("captured").device.launches == 0' 'row("latency").device.kernels[0].device == 1' -- %t
// RUN: env PRAGMETER_GPU_METRICS=sol,memory CUDA_DOUBLE=devices=2,passes=8 %{verdicts}
// RUN: env PRAGMETER_GPU_METRICS=all CUDA_DOUBLE=devices=2,passes=8,trace-replays,own-ids,shuffle=1 %{verdicts}

// DEFINE: %{run} = %rows --show=device.launches %t | FileCheck %s --check-prefixes
// CHECK: compute device.launches=2
// RUN: env PRAGMETER_GPU_METRICS=sol %{run}=CHECK,REPLAY
// REPLAY-DAG: note: GPU metrics took {{[0-9]+}} passes, so each kernel was replayed
// REPLAY-DAG: note: GPU metrics leave out the kernels of graphs
// RUN: env PRAGMETER_GPU_METRICS=occupancy,dram__bytes %{run}=CHECK,ONE
// ONE-DAG: note: GPU metric dram__bytes is left out: it needs a valid suffix, as in dram__bytes.sum
// ONE-DAG: note: GPU metrics took one pass
// RUN: env PRAGMETER_GPU_METRICS=speed %{run}=CHECK,NONE
// NONE: note: GPU metrics are unknown: PRAGMETER_GPU_METRICS names none that this GPU has

// A run and doctor both leave out the counters of links, which are not a context's.
// RUN: env PRAGMETER_GPU_METRICS=occupancy,nvlrx__bytes.sum,pcie__read_bytes.sum %{run}=CHECK,LINKS
// LINKS-DAG: note: GPU metric nvlrx__bytes.sum is left out: it counts for the whole device
// LINKS-DAG: note: GPU metric pcie__read_bytes.sum is left out: it counts for the whole device
// LINKS-DAG: note: GPU metrics took one pass
// RUN: not pragmeter doctor --gpu-chip=GH100 nvltx__bytes.sum pcie__read_bytes.sum PCI.TriageCompute.pcie__read_bytes.sum \
// RUN:   | grep '^  unavailable' | count 3

// Without counters, kernels are still traced.
// RUN: env PRAGMETER_GPU_METRICS=sol CUDA_DOUBLE=cuptiProfilerInitialize=35 %{run}=CHECK,ROOT --implicit-check-not='note: GPU'
// RUN: env PRAGMETER_GPU_METRICS=sol CUDA_DOUBLE=cuptiRangeProfilerEnable=35 %{run}=CHECK,ROOT --implicit-check-not='note: GPU'
// ROOT: note: GPU metrics are unknown: the driver restricts GPU counters to administrators
// RUN: env PRAGMETER_GPU_METRICS=sol CUDA_DOUBLE=cuptiRangeProfilerStart=26 %{run}=CHECK,BUSY
// BUSY: note: GPU metrics are unknown: another process
// RUN: env PRAGMETER_GPU_METRICS=sol CUDA_DOUBLE=cuptiRangeProfilerDecodeData=999 %{run}=CHECK,DECODE
// DECODE: note: GPU metrics are unknown: cuptiRangeProfilerDecodeData failed
#include <Control.h>

__global__ void step() {}

static void nextKernel(int microseconds, double compute, double memory) {
  doubleKernelTakes(microseconds * 1000);
  doubleMetricReads("sm__throughput", compute);
  doubleMetricReads("gpu__compute_memory_throughput", memory);
}

int main() {
  doubleKernelUses(64, 0);
  doubleMetricReads("dram__bytes_read", 1000);
  // Percentages are weighted by time, and sums add up.
  for (int i = 0; i < 2; ++i) {
    nextKernel(i ? 3000 : 1000, i ? 90 : 70, 20);
#pragma meter region("compute")
    step<<<4, 256>>>();
  }

  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
#pragma meter region("captured")
  step<<<1, 1, 0, stream>>>();
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&executable, graph, 0);
#pragma meter region("graph")
  cudaGraphLaunch(executable, stream);

  nextKernel(10, 30, 80);
#pragma meter region("memory")
  step<<<1, 1>>>();
  cudaDeviceReset();

  cudaSetDevice(1);
  nextKernel(10, 20, 30);
#pragma meter region("latency")
  step<<<1, 1>>>();
}
