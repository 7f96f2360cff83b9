// A program's own use of CUPTI, and its own allocator, keep working. It uses the driver API alone.
// REQUIRES: cuda
// DEFINE: %{compile} = %clangxx -isystem %cuda/include -isystem %cuda/extras/CUPTI/include %s %cudadoubles

// RUN: %{compile} -DOWN_CUPTI -o %t.cupti
// RUN: %rows %t.cupti | FileCheck %s --check-prefix=YIELDS
// YIELDS: note: GPU figures are unknown: the program can use CUPTI itself (cuptiSubscribe)

// CUPTI allocates the details of an overhead record with the program's malloc.
// RUN: %{compile} -o %t.malloc
// RUN: env CUDA_DOUBLE=jit=1000 %check 'row("site").device.kernels[0].name == "kernel"' -- %t.malloc
#include <cstring>
#include <cupti.h>

#ifndef OWN_CUPTI
extern "C" void __libc_free(void *);
alignas(64) static char arena[4096];
static size_t used;

// The C library would refuse to free these.
extern "C" void *__libc_calloc(size_t, size_t);
extern "C" void *calloc(size_t count, size_t size) {
  const bool special = count == 1 && size == sizeof(CUpti_ActivityOverheadCommandBufferFullData);
  return special ? &arena[used += 64] : __libc_calloc(count, size);
}
extern "C" void free(void *memory) {
  if (memory < arena || memory >= arena + sizeof arena)
    __libc_free(memory);
}
#endif

int main() {
#ifdef OWN_CUPTI
  CUpti_SubscriberHandle handle;
  if (cuptiSubscribe(&handle, [](void *, CUpti_CallbackDomain, CUpti_CallbackId, const void *) {}, nullptr))
    return 1;
#endif
  CUcontext context;
  CUfunction function;
  cuInit(0);
  cuDevicePrimaryCtxRetain(&context, 0);
  cuCtxSetCurrent(context);
  cuModuleGetFunction(&function, nullptr, "kernel");
#pragma meter region("site")
  return cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr);
}
