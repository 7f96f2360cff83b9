// CUDA kernels, with the real nvcc and NVRTC.
// REQUIRES: cuda
// DEFINE: %{run} = pragmeter kernel %s --set n=1e5 --size u=n,40 --layout soa --set 'ld=ld(u)'

// With no GPU, registers and spills are still compared.
// RUN: %{doubles} CUDA_DOUBLE=devices=0 %{run} --name 'mix<double>' --arch sm_90 \
// RUN:   -- -maxrregcount 32 -DFIELDS=40 | FileCheck %s --check-prefix=SPILLS
// SPILLS: For sm_90 Registers Spill stores Spill loads Stack Shared
// SPILLS: {{^}}nvcc 32 {{[1-9][0-9,]* B [1-9][0-9,]* B [1-9][0-9,]* B}} 0 B
// SPILLS-NEXT: {{^}}NVRTC 32 {{[1-9][0-9,]* B [1-9][0-9,]* B [1-9][0-9,]* B}} 0 B
// SPILLS: There is no GPU here, so mix<double> was built, but neither checked nor timed

// Both builds are launched as the options say. The doubles run no kernel's body.
// RUN: %{doubles} CUDA_DOUBLE=log %{run} --name 'mix<float>' --block 128 --shared 1024 --cache L1 \
// RUN:   --warmup 1 --repeat 2 -- -DFIELDS=40 -Xptxas -O2 --use_fast_math | FileCheck %s --check-prefix=RUNS
// RUNS: For sm_90
// RUNS: {{^}}nvcc {{[0-9]+}} 0 B 0 B 0 B 0 B
// RUNS: kernel _Z{{.*}}mix{{.*}} grid=4,1,1 block=128,1,1 shared=1024
// RUNS: Nothing to check: mix<float> (nvcc) and an unoptimised build
// RUNS: Nothing to check: mix<float> (NVRTC) and an unoptimised build
// RUNS-COUNT-6: grid=782,1,1 block=128,1,1 shared=1024
// RUNS: {{^}}mix<float> (nvcc) 2 {{.*}} 2.00 us
// RUNS-NEXT: {{^}}mix<float> (NVRTC) 2 {{.*}} 2.00 us
// RUNS: {{^}} mix<float> (NVRTC) 782 128 32 {{[0-9,]+}} l1
namespace {
template <typename T> __global__ void mix(int n, T *u, int ld) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  T old[FIELDS];
#pragma unroll
  for (int v = 0; v < FIELDS; ++v)
    old[v] = u[v * ld + i];
#pragma unroll
  for (int v = 0; v < FIELDS; ++v)
    u[v * ld + i] = old[v] * old[(v + 17) % FIELDS] + old[FIELDS - 1 - v];
}
} // namespace

// So a reference on the host, which does run, must disagree. NVRTC has no <cstdio>.
// RUN: %{status} %{doubles} %{run} --name clear --reference clearOnHost --only check \
// RUN:   -- -DFIELDS=1 -DWITH_HOST_HEADER | FileCheck %s --check-prefix=HOST
// HOST: warning: NVRTC is left out, since it cannot build the file: {{.*}}cstdio
// HOST-DAG: {{^}}nvcc {{[0-9]+}} 0 B 0 B 0 B 128 B
// HOST-DAG: {{^}}NVRTC - - - - -
// HOST: Check FAILED: clear (nvcc) differs from clearOnHost in 416 of 16640 results
// HOST: status 1
#ifdef WITH_HOST_HEADER
#include <cstdio>
#endif
extern "C" __global__ void clear(int n, float *u, int ld) {
  __shared__ volatile float zeros[32];
  zeros[threadIdx.x % 32] = 0;
  if (const int i = blockIdx.x * blockDim.x + threadIdx.x; i < n)
    u[i] = zeros[threadIdx.x % 32];
}
void clearOnHost(int n, float *u) {
  for (int i = 0; i < n; ++i)
    u[i] = 0;
}

// RUN: not %{run} --name clear --block 64,64 -- -DFIELDS=1 2>&1 | grep 'a block has 1024 threads'
// RUN: not %{run} --name clear -- -DFIELDS=1 -arch=sm_90 2>&1 | grep 'give --arch'
// RUN: not %{run} --name clearOnHost -- -DFIELDS=1 2>&1 | grep 'clearOnHost is not __global__'
