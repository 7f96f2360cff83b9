// Whatever keeps CUPTI from working gets one note, and the program and its host figures go on.
// REQUIRES: cuda
// RUN: %{build}
// DEFINE: %{how} =
// DEFINE: %{run} = %rows --show=calls,device.launches %t %{how} | FileCheck %s --implicit-check-not='note: GPU' --check-prefixes

// UNKNOWN: site calls=10 device.launches=null
// RUN: env CUDA_DOUBLE=cuptiSubscribe=39 %{run}=UNKNOWN,TAKEN
// TAKEN: note: GPU figures are unknown: another profiler or debugger, such as Nsight
// RUN: env CUDA_DOUBLE=cuptiActivityEnable=15 %{run}=UNKNOWN,MISMATCH
// MISMATCH: note: GPU figures are unknown: cuptiActivityEnable failed with CUPTI_ERROR_NOT_INITIALIZED; check that CUPTI 1{{.*}} suits this driver
// RUN: env CUDA_DOUBLE=driver=11080 %{run}=UNKNOWN,OLD
// OLD: note: GPU figures are unknown: the driver runs CUDA 11.8 at most
// RUN: env PRAGMETER_CUPTI=/nowhere/libcupti.so %{run}=UNKNOWN,ABSENT
// ABSENT: note: GPU figures are unknown: CUPTI cannot be loaded (/nowhere/libcupti.so: {{.*}}); set PRAGMETER_CUPTI
// RUN: env PRAGMETER_CUPTI=libm.so.6 %{run}=UNKNOWN,OTHER
// OTHER: note: GPU figures are unknown: libm.so.6 lacks cuptiGetVersion
// RUN: env PRAGMETER_CUPTI=off %{run}=UNKNOWN,OFF
// OFF: note: GPU figures are unknown: PRAGMETER_CUPTI is off

// RUN: env CUDA_DOUBLE=drop=3 %{run}=DROPPED
// DROPPED: site calls=10 device.launches=7
// DROPPED: note: 3 device records were dropped
// RUN: env CUDA_DOUBLE=untimed=5 %check 'row("site").device.launches == 10' 'row("site").device.kernel_seconds is None' -- %t

// REDEFINE: %{how} = managed
// RUN: env CUDA_DOUBLE=cuptiActivityConfigureUnifiedMemoryCounter=28 %{run}=MANAGED
// MANAGED: site calls=10 device.launches=10
// MANAGED: note: Migrations of unified memory are unknown{{.*}}CUPTI_ERROR_UM_PROFILING_NOT_SUPPORTED

// REDEFINE: %{how} = fatal
// RUN: %{run}=FATAL
// FATAL: site calls=10 device.launches=5
// FATAL: note: GPU figures are incomplete: CUPTI stopped part of the way, with CUPTI_ERROR_OUT_OF_MEMORY

// A child leaves CUPTI alone, and does not report its parent's kernels again.
// RUN: %check 'row("site").device.launches == 10' 'row("child").calls == 1' -- %t fork

// Without memory for buffers, CUPTI still gets some.
// RUN: env CUDA_DOUBLE=late %check 'row("site").device.launches == 10' 'report.dropped_records > 0' -- %t unmapped

// Nothing is loaded or subscribed to when nothing is measured.
// RUN: env PRAGMETER=off %t subscribe
// RUN: not %t subscribe
#include <Control.h>
#include <dlfcn.h>
#include <string>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

__global__ void step() {}

static bool mappingFails;

extern "C" void *mmap(void *at, size_t bytes, int access, int flags, int file, off_t offset) noexcept {
  if (mappingFails && bytes == 1 << 20)
    return MAP_FAILED;
  return reinterpret_cast<void *>(syscall(SYS_mmap, at, bytes, access, flags, file, offset));
}

static int forkAndWait() {
  int status = 0;
  if (fork() == 0) {
#pragma meter region("child")
    usleep(1);
    std::exit(0);
  }
  wait(&status);
  return status;
}

static int subscribe() {
  void *handle = nullptr;
  using Subscribe = int(void **, void (*)(), void *);
  return reinterpret_cast<Subscribe *>(dlsym(RTLD_DEFAULT, "cuptiSubscribe"))(&handle, [] {}, nullptr);
}

int main(int count, char **arguments) {
  const std::string how = count > 1 ? arguments[1] : "";
  if (how == "subscribe")
    return cudaFree(nullptr) || subscribe();
  mappingFails = how == "unmapped";
  if (void *memory; how == "managed" && !cudaFree(nullptr))
    cudaMallocManaged(&memory, 8);
  for (int i = 0; i < 10; ++i) {
    if (i == 5 && how == "fatal")
      doubleFatalError();
    if (i == 5 && how == "fork" && forkAndWait())
      return 1;
#pragma meter region("site")
    step<<<1, 1>>>();
    cudaDeviceSynchronize();
  }
  for (int i = 0; mappingFails && i < 50'000; ++i)
    cudaStreamQuery(nullptr);
  return cudaGetLastError();
}
