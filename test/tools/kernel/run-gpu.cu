// `pragmeter run --gpu` on programs that were never rebuilt, with the real NVRTC and the doubles.
// REQUIRES: cuda
// RUN: rm -rf %t && mkdir %t && cd %t
// NVRTC finds its builtins only on the loader's path, where the rest of the toolkit would hide the doubles.
// RUN: mkdir lib && ln -s %cuda/lib64/libnvrtc-builtins.so.* lib && export LD_LIBRARY_PATH=%t/lib
// DEFINE: %{host} = python3 %S/Inputs/gpu_host.py %cuda/lib64/libnvrtc.so

// Through ctypes. The driver compiles for 50 ms at the first launch, which stays out of the rest.
// RUN: %{doubles} CUDA_DOUBLE=jit=50000000 pragmeter run --gpu -o ctypes -- %{host} 2>&1 | FileCheck %s
// CHECK: {{^}}set-up
// CHECK-NEXT: {{^}} nvrtcCompileProgram
// CHECK: {{^}} cuModuleLoadData
// CHECK-NEXT: {{^}} first launch of count
// CHECK: {{^count[ *]+}}9
// RUN: %check 'row("count").kind == "launch" and row("count").device.launches == 9' \
// RUN:   'row("count").seconds < 0.05 <= row("set-up/first launch of count").seconds' \
// RUN:   'row("set-up").device.launches == 1' 'row("set-up/nvrtcCompileProgram").seconds > 1e-3' \
// RUN:   'row("cuMemcpyHtoD").device.bytes_to_device == 4' -- --report ctypes

// With --preload too, the same rows lie inside the program's.
// RUN: %{doubles} pragmeter run --gpu --preload -o both -- %{host}
// RUN: %rows --report both | grep '^python[^/]*/count calls=9 '

// Linked with NVRTC. A kernel that is loaded again has another first launch.
// RUN: gcc %S/Inputs/linked.c -I%cuda/include %cudadoubles -L%cuda/lib64 -lnvrtc \
// RUN:   -Wl,-rpath,%cuda/lib64 -o linked && pragmeter run --gpu -o twice -- ./linked
// RUN: %check 'row("set-up/nvrtcCompileProgram").calls == 2' 'row("idle").device.launches == 4' \
// RUN:   'row("set-up/first launch of idle").calls == 2' -- --report twice

// Built by nvcc, whichever way CUPTI numbers the driver's calls inside the runtime's.
// RUN: nvcc -cudart none %s %cudadoubles -o plain
// DEFINE: %{counts} = %check 'row("scale<float>").device.launches == 4' \
// DEFINE:   'row("cuMemcpyAsync").device.bytes_to_device == 400' -- --report
// RUN: pragmeter run --gpu -o shared-ids -- ./plain && %{counts} shared-ids
// RUN: env CUDA_DOUBLE=own-ids,late pragmeter run --gpu -o own-ids -- ./plain && %{counts} own-ids
template <typename T> __global__ void scale(T *x) { x[threadIdx.x] *= 2; }

int main() {
  float host[100] = {}, *x;
  cudaMalloc(&x, sizeof host);
  cudaMemcpy(x, host, sizeof host, cudaMemcpyHostToDevice);
  for (int step = 0; step < 5; ++step)
    scale<<<1, 100>>>(x);
  return cudaDeviceSynchronize();
}

// A program that has launch sites keeps them.
// RUN: pragmeter-cc nvcc -cudart none %s %cudadoubles -o built && pragmeter run --gpu -o sites -- ./built
// RUN: %check '[r.device.launches for r in report.regions if r.kind == "launch"] == [5]' -- --report sites

// What goes wrong is said, and the command's status is passed on.
// RUN: env CUDA_DOUBLE=cuptiSubscribe=39 pragmeter run --gpu -- ./plain 2>&1 | grep 'another profiler'
// RUN: %{status} pragmeter run --gpu -- sh -c 'exit 7' | FileCheck %s --check-prefix=NONE
// NONE: left no profile: it did not start CUDA
// NONE-NEXT: status 7
// RUN: not env CUDA_INJECTION64_PATH=/other.so pragmeter run --gpu -- true 2>&1 | grep 'already names /other.so'

// The preloaded library changes no lookup, and AddressSanitizer puts up with it.
// RUN: gcc -DLIBRARY -shared -fPIC %S/Inputs/lookups.c -o libnext.so
// RUN: gcc %S/Inputs/lookups.c ./libnext.so -o lookups && pragmeter run --gpu -- ./lookups
// RUN: echo 'int main(void) {}' | gcc -fsanitize=address -xc - -o asan && pragmeter run --gpu -- ./asan
