// Work is charged by correlation id, however late and in whatever order its records come.
// REQUIRES: cuda
// RUN: %{build}
// DEFINE: %{rows} = %rows --show=calls,device.launches,device.transfers,device.bytes_to_device,device.bytes_from_device %t \
// DEFINE:   | FileCheck %s --implicit-check-not='note: GPU' --implicit-check-not='no region'
// RUN: env CUDA_DOUBLE=devices=2 %{rows}
// RUN: env CUDA_DOUBLE=devices=2,late,shuffle=1 %{rows}
// RUN: env CUDA_DOUBLE=devices=2,shuffle=2,own-ids %{rows}
// RUN: env CUDA_DOUBLE=devices=2,late,shuffle=3,outer-calls PRAGMETER_CLOCK=system %{rows}
#include <Control.h>
#include <thread>

__global__ void step() {}

static char host[4000];

static void launchMany() {
  for (int i = 0; i < 10000; ++i)
#pragma meter region("worker")
    step<<<1, 1>>>();
}

int main() {
  char *memory, *other;
  cudaMalloc(&memory, sizeof host);
  cudaMalloc(&other, sizeof host);

  // CHECK-DAG: {{^}}copies calls=1 device.launches=0 device.transfers=6 device.bytes_to_device=5000 device.bytes_from_device=300
#pragma meter region("copies")
  {
    cudaMemcpy(memory, host, 4000, cudaMemcpyHostToDevice);
    cudaMemcpyAsync(memory, host, 1000, cudaMemcpyHostToDevice);
    cudaMemcpy(host, memory, 300, cudaMemcpyDeviceToHost);
    cudaMemcpy(other, memory, 20, cudaMemcpyDeviceToDevice);
    cudaMemcpyPeer(other, 1, memory, 0, 10);
    cudaMemset(memory, 0, 7);
    cudaMemcpy(host, host + 8, 8, cudaMemcpyHostToHost);
  }

  // A library's kernel, and one whose site is dropped, go to the enclosing region.
  // CHECK-DAG: {{^}}solve calls=1 device.launches=5 device.transfers=0
  // CHECK-DAG: {{^}}solve/site calls=3 device.launches=3 device.transfers=0
#pragma meter region("solve")
  {
    doubleLibraryKernel("gemm");
#pragma meter ignore
    step<<<1, 1>>>();
    for (int i = 0; i < 3; ++i)
#pragma meter region("site")
      step<<<1, 1>>>();
  }

  // CHECK-DAG: {{^}}cooperative calls=1 device.launches=1 device.transfers=0
#pragma meter region("cooperative")
  cudaLaunchCooperativeKernel(step, dim3(1), dim3(1), nullptr);

  // A captured launch is no execution. The graph's launch runs its nodes.
  // CHECK-DAG: {{^}}captured calls=2 device.launches=0 device.transfers=0
  // CHECK-DAG: {{^}}graph calls=5 device.launches=10 device.transfers=5 device.bytes_to_device=500
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMemcpyAsync(memory, host, 100, cudaMemcpyHostToDevice, stream);
  for (int i = 0; i < 2; ++i)
#pragma meter region("captured")
    step<<<1, 1, 0, stream>>>();
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&executable, graph, 0);
  for (int i = 0; i < 5; ++i)
#pragma meter region("graph")
    cudaGraphLaunch(executable, stream);

  // CHECK-DAG: {{^}}refused calls=1 device.launches=0 device.transfers=0
#pragma meter region("refused")
  step<<<1, 2000>>>();

  // Enough to fill several buffers on each thread.
  // CHECK-DAG: {{^}}worker calls=30000 device.launches=30000 device.transfers=0
  std::thread first(launchMany), second(launchMany);
  launchMany();
  first.join();
  second.join();
}
