// Hardware metrics fit kernels whose work is known, and a replayed launch counts once.
// REQUIRES: gpu
// RUN: %{nvcc} %s
// RUN: %{expect} env PRAGMETER_GPU_METRICS=sol,fp64,dram__bytes.sum %t
// SKIP-ON: the driver restricts GPU counters to administrators|the hypervisor forbids profiling
#include "Inputs/spin.cuh"

constexpr int blocks = 16384, threads = 256, steps = 2048, chains = 4;
// Far more than any cache holds.
constexpr size_t bytes = size_t{4} << 30;

__global__ void multiply(double *result, double factor) {
  double x[chains];
  for (int chain = 0; chain < chains; ++chain)
    x[chain] = threadIdx.x + chain;
#pragma unroll 16
  for (int step = 0; step < steps; ++step)
    for (double &value : x)
      value = fma(value, factor, factor);
  if (x[0] + x[1] + x[2] + x[3] < 0)
    *result = 1;
}

__global__ void readAll(const uint4 *data, double *result) {
  unsigned bits = 0;
#pragma unroll 4
  for (size_t round = 0; round < bytes / sizeof *data / blocks / threads; ++round) {
    const uint4 item = data[(round * blocks + blockIdx.x) * threads + threadIdx.x];
    bits ^= item.x ^ item.y ^ item.z ^ item.w;
  }
  if (bits == 0x12345678)
    *result = 1;
}

static void simulateKernel(double compute, double memory, double fmas, double dramBytes) {
  simulateDuration(2000000);
  simulateMetric("sm__", compute);
  simulateMetric("gpu__", memory);
  simulateMetric("smsp__sass_thread_inst_executed_op_dfma", fmas);
  simulateMetric("dram__bytes", dramBytes);
}

int main() {
  // One thread cannot keep a GPU busy.
  // EXPECT: spin at metrics.cu | Launches | 2
  // EXPECT: spin( > sm__throughput | Value | 0..10
  // EXPECT: spin( | Value | latency-bound
  for (int i = 0; i < 2; ++i)
    spin<<<1, 1>>>(milliseconds(1));

  // EXPECT: multiply( > smsp__sass_thread_inst_executed_op_dfma | Value | within 0.5% of 3.436e10
  // EXPECT: multiply( | Value | compute-bound
  double *result;
  CHECK(cudaMalloc(&result, sizeof *result));
  simulateKernel(97, 2, double(blocks) * threads * steps * chains, 0);
  multiply<<<blocks, threads>>>(result, 0.5);

  // Where ECC is kept in the same memory, it adds up to an eighth.
  // EXPECT: readAll( > dram__bytes.sum | Value | 4.2e9..4.9e9
  // EXPECT: readAll( | Value | memory-bound
  uint4 *data;
  CHECK(cudaMalloc(&data, isSimulated() ? 1 : bytes));
  simulateKernel(8, 92, 0, bytes);
  readAll<<<blocks, threads>>>(data, result);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
}
