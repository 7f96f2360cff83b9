// Kernels that outlast their region, their device, the program, or the table of recent calls.
// REQUIRES: cuda
// RUN: %{build}
// DEFINE: %{timed} = 'row("region/site").device.launches == 1' \
// DEFINE:            'abs(row("region/site").device.kernel_seconds - 0.3) < 1e-3'
// RUN: %check %{timed} -- %t return
// RUN: %check %{timed} -- %t reset
// RUN: %check %{timed} -- %t context
// RUN: %check 'row("region/site").device.launches == 1' 'row("polls").device.launches == 0' -- %t poll

// Nothing waits for the GPU until the program is over.
// RUN: env CUDA_DOUBLE=log %rows %t return | FileCheck %s --check-prefix=ORDER --implicit-check-not=cuCtxSynchronize
// ORDER: kernel _Z4stepv
// ORDER-NEXT: main ends
// ORDER-NEXT: cuCtxSynchronize

// One that never ends holds the exit up for a few seconds only, and gets no time.
// RUN: %rows --show=device.launches,device.kernel_seconds %t endless | FileCheck %s --check-prefix=ENDLESS
// ENDLESS: region/site device.launches=1 device.kernel_seconds=null
// ENDLESS: note: {{.*}} came without times

// `sync` waits, except during a capture, which that would ruin.
// RUN: %check 'row("waits").seconds > 0.1' 'row("captures").calls == 1' -- %t sync
#include <Control.h>
#include <cstdio>
#include <cuda.h>
#include <string>

__global__ void step() {}

int main(int, char **arguments) {
  const std::string how = arguments[1];
  CUcontext context = nullptr;
  cudaFree(nullptr);
  if (how == "context")
#if CUDA_VERSION >= 13000
    cuCtxCreate(&context, nullptr, 0, 0);
#else
    cuCtxCreate(&context, 0, 0);
#endif
  doubleKernelTakes(how == "endless" ? 1'000'000'000'000 : 300'000'000);
#pragma meter region("region")
  {
#pragma meter region("site")
    step<<<1, 1>>>();
  }

  if (how == "reset")
    cudaDeviceReset();
  if (how == "context")
    cuCtxDestroy(context);
  if (how == "poll") {
#pragma meter region("polls")
    for (int i = 0; i < 300'000; ++i)
      cudaStreamQuery(nullptr);
  }
  if (how == "sync") {
#pragma meter region("waits") sync
    step<<<1, 1>>>();
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
#pragma meter region("captures") sync
    step<<<1, 1, 0, stream>>>();
    cudaStreamEndCapture(stream, &graph);
  }
  std::puts("main ends");
}
