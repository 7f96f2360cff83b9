// The double of libcudart: devices, memory, streams and events.
#include "test/doubles/cuda/Runtime.h"

#include <cstring>
#include <utility>

namespace cudadouble {
namespace {

constinit thread_local int chosenDevice = 0;
constinit thread_local cudaError_t lastError = cudaSuccess;

// The two APIs number the errors that occur here alike.
cudaError_t startDriver() {
  return cudaError_t(isInitialised() && !hasShutDown() ? CUDA_SUCCESS : cuInit(0));
}

cudaError_t bind(int device) {
  CUcontext context = nullptr;
  if (const cudaError_t error = startDriver())
    return error;
  cuDevicePrimaryCtxRetain(&context, device);
  return cudaError_t(cuCtxSetCurrent(context));
}

cudaError_t allocate(Call &call, void **memory, size_t bytes) {
  return inContext(call,
                   [&] { return cuMemAlloc(reinterpret_cast<CUdeviceptr *>(memory), bytes); });
}

CUpti_ActivityMemcpyKind directionOf(cudaMemcpyKind kind) {
  constexpr CUpti_ActivityMemcpyKind directions[] = {
      CUPTI_ACTIVITY_MEMCPY_KIND_HTOH, CUPTI_ACTIVITY_MEMCPY_KIND_HTOD,
      CUPTI_ACTIVITY_MEMCPY_KIND_DTOH, CUPTI_ACTIVITY_MEMCPY_KIND_DTOD,
      CUPTI_ACTIVITY_MEMCPY_KIND_DTOD};
  return directions[kind];
}

void copy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  DRIVER_CALL(cuMemcpyAsync);
  submit(transfer(Work::Copy, bytes, directionOf(kind)), stream);
  std::memmove(to, from, bytes);
}

void set(void *memory, int value, size_t bytes, cudaStream_t stream) {
  DRIVER_CALL(cuMemsetD8Async);
  submit(transfer(Work::Memset, bytes, CUPTI_ACTIVITY_MEMCPY_KIND_UNKNOWN), stream);
  std::memset(memory, value, bytes);
}

} // namespace

cudaError_t enterContext() {
  const bool ready = currentContext() && currentContext()->alive && !hasShutDown();
  return ready ? cudaSuccess : bind(chosenDevice);
}

cudaError_t finish(Call &call, int result) {
  call.result = result;
  if (result)
    lastError = cudaError_t(result);
  return cudaError_t(result);
}

} // namespace cudadouble

using namespace cudadouble;

cudaError_t cudaGetLastError() {
  RUNTIME_CALL(cudaGetLastError, 3020);
  return std::exchange(lastError, cudaSuccess);
}

cudaError_t cudaPeekAtLastError() { return lastError; }
const char *cudaGetErrorString(cudaError_t error) { return error ? "an error" : "no error"; }
const char *cudaGetErrorName(cudaError_t error) { return error ? "cudaError" : "cudaSuccess"; }

cudaError_t cudaGetDeviceCount(int *count) {
  RUNTIME_CALL(cudaGetDeviceCount, 3020);
  const cudaError_t error = startDriver();
  return finish(call, error ? int(error) : cuDeviceGetCount(count));
}

cudaError_t cudaSetDevice(int device) {
  RUNTIME_CALL(cudaSetDevice, 3020);
  if (device < 0 || device >= deviceCount())
    return finish(call, cudaErrorInvalidDevice);
  return finish(call, bind(chosenDevice = device));
}

cudaError_t cudaGetDevice(int *device) {
  RUNTIME_CALL(cudaGetDevice, 3020);
  *device = chosenDevice;
  return finish(call, startDriver());
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device) {
  RUNTIME_CALL(cudaDeviceGetAttribute, 5000);
  return inContext(
      call, [&] { return cuDeviceGetAttribute(value, CUdevice_attribute(attribute), device); });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device) {
  RUNTIME_CALL(cudaGetDeviceProperties, 3020);
  return inContext(call, [&] {
    *properties = {};
    cuDeviceGetName(properties->name, sizeof properties->name, device);
    cuDeviceGetAttribute(&properties->major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
    cuDeviceGetAttribute(&properties->multiProcessorCount, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT,
                         device);
  });
}

cudaError_t cudaDeviceSynchronize() {
  RUNTIME_CALL(cudaDeviceSynchronize, 3020);
  return inContext(call, cuCtxSynchronize);
}

cudaError_t cudaDeviceReset() {
  RUNTIME_CALL(cudaDeviceReset, 3020);
  return finish(call, isInitialised() ? cuDevicePrimaryCtxReset(chosenDevice) : CUDA_SUCCESS);
}

cudaError_t cudaMalloc(void **memory, size_t bytes) {
  RUNTIME_CALL(cudaMalloc, 3020);
  return allocate(call, memory, bytes);
}

cudaError_t cudaMallocManaged(void **memory, size_t bytes, unsigned) {
  RUNTIME_CALL(cudaMallocManaged, 6000);
  return allocate(call, memory, bytes);
}

cudaError_t cudaMallocHost(void **memory, size_t bytes) {
  RUNTIME_CALL(cudaMallocHost, 3020);
  return allocate(call, memory, bytes);
}

cudaError_t cudaHostAlloc(void **memory, size_t bytes, unsigned) {
  RUNTIME_CALL(cudaHostAlloc, 3020);
  return allocate(call, memory, bytes);
}

cudaError_t cudaFree(void *memory) {
  RUNTIME_CALL(cudaFree, 3020);
  return inContext(call, [&] { return cuMemFree(CUdeviceptr(memory)); });
}

cudaError_t cudaFreeHost(void *memory) {
  RUNTIME_CALL(cudaFreeHost, 3020);
  return inContext(call, [&] { return cuMemFree(CUdeviceptr(memory)); });
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
  RUNTIME_CALL(cudaMemcpy, 3020);
  return inContext(call, [&] {
    copy(to, from, bytes, kind, nullptr);
    synchronise(CUstream{});
  });
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  RUNTIME_CALL(cudaMemcpyAsync, 3020);
  return inContext(call, [&] { copy(to, from, bytes, kind, stream); });
}

cudaError_t cudaMemcpyPeer(void *to, int toDevice, const void *from, int, size_t bytes) {
  RUNTIME_CALL(cudaMemcpyPeer, 4000);
  return inContext(call, [&] {
    Work work = transfer(Work::Copy, bytes, CUPTI_ACTIVITY_MEMCPY_KIND_PTOP);
    work.peer = toDevice;
    DRIVER_CALL(cuMemcpyPeer);
    submit(work, nullptr);
    std::memmove(to, from, bytes);
  });
}

cudaError_t cudaMemset(void *memory, int value, size_t bytes) {
  RUNTIME_CALL(cudaMemset, 3020);
  return inContext(call, [&] { set(memory, value, bytes, nullptr); });
}

cudaError_t cudaMemsetAsync(void *memory, int value, size_t bytes, cudaStream_t stream) {
  RUNTIME_CALL(cudaMemsetAsync, 3020);
  return inContext(call, [&] { set(memory, value, bytes, stream); });
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
  RUNTIME_CALL(cudaStreamCreate, 3020);
  return inContext(call, [&] { return cuStreamCreate(stream, 0); });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  RUNTIME_CALL(cudaStreamCreateWithFlags, 5000);
  return inContext(call, [&] { return cuStreamCreate(stream, flags); });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  RUNTIME_CALL(cudaStreamDestroy, 5050);
  return inContext(call, [&] { delete stream; });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  RUNTIME_CALL(cudaStreamSynchronize, 3020);
  return inContext(call, [&] { return cuStreamSynchronize(stream); });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  RUNTIME_CALL(cudaStreamQuery, 3020);
  if (const cudaError_t error = enterContext())
    return finish(call, error);
  return resolve(stream)->busyUntil > now() ? cudaErrorNotReady : cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
  RUNTIME_CALL(cudaStreamWaitEvent, 3020);
  return inContext(call, [&] {
    resolve(stream)->busyUntil = std::max(resolve(stream)->busyUntil, event->time);
  });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned) {
  RUNTIME_CALL(cudaEventCreateWithFlags, 3020);
  return inContext(call, [&] { *event = new CUevent_st; });
}

cudaError_t cudaEventCreate(cudaEvent_t *event) { return cudaEventCreateWithFlags(event, 0); }

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  RUNTIME_CALL(cudaEventDestroy, 3020);
  return inContext(call, [&] { delete event; });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  RUNTIME_CALL(cudaEventRecord, 3020);
  return inContext(call, [&] { event->time = std::max(now(), resolve(stream)->busyUntil); });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  RUNTIME_CALL(cudaEventQuery, 3020);
  return cudaError_t(call.result = cuEventQuery(event));
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  RUNTIME_CALL(cudaEventSynchronize, 3020);
  return inContext(call, [&] { waitUntil(event->time); });
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
  RUNTIME_CALL(cudaEventElapsedTime, 3020);
  return inContext(
      call, [&] { *milliseconds = float(nanosecondsBetween(start->time, end->time) / 1e6); });
}

// What `nvcc --default-stream per-thread` calls.
extern "C" {

cudaError_t cudaMemcpy_ptds(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
  RUNTIME_CALL(cudaMemcpy_ptds, 7000);
  return inContext(call, [&] {
    DRIVER_CALL(cuMemcpy_ptds);
    submit(transfer(Work::Copy, bytes, directionOf(kind)), CU_STREAM_PER_THREAD);
    std::memmove(to, from, bytes);
    synchronise(CU_STREAM_PER_THREAD);
  });
}

cudaError_t cudaStreamSynchronize_ptsz(cudaStream_t stream) {
  RUNTIME_CALL(cudaStreamSynchronize_ptsz, 7000);
  return inContext(call, [&] { return cuStreamSynchronize(perThread(stream)); });
}

} // extern "C"
