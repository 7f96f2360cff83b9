// The double of libcuda: devices, contexts, memory, streams and events.
#include "test/doubles/cuda/Driver.h"

#include <cstdio>
#include <cstring>

using namespace cudadouble;

namespace {

int attributeValue(CUdevice_attribute attribute) {
  switch (attribute) {
  case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR:
    return option("volta") ? 7 : 9;
  case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK:
  case CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK:
    return 1024;
  case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR:
    return 2048;
  case CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK:
  case CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR:
    return 65536;
  case CU_DEVICE_ATTRIBUTE_WARP_SIZE:
    return 32;
  case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK:
    return 48 << 10;
  case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN:
    return 227 << 10;
  case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR:
    return 228 << 10;
  case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT:
    return 132;
  default:
    return 0;
  }
}

void copy(void *to, const void *from, size_t bytes, CUpti_ActivityMemcpyKind direction) {
  submit(transfer(Work::Copy, bytes, direction), nullptr);
  synchronise(CUstream{});
  std::memmove(to, from, bytes);
}

} // namespace

CUresult cuDriverGetVersion(int *version) {
  *version = int(option("driver", CUDA_VERSION));
  return CUDA_SUCCESS;
}

CUresult cuGetErrorName(CUresult error, const char **name) {
  *name = error == CUDA_ERROR_NO_DEVICE ? "CUDA_ERROR_NO_DEVICE" : "CUDA_ERROR_UNKNOWN";
  return CUDA_SUCCESS;
}

CUresult cuInit(unsigned) {
  DRIVER_CALL(cuInit);
  return attempt(call, initialise(), [] {});
}

// The real NVRTC starts the driver, and asks this for its cache.
CUresult cuGetExportTable(const void **table, const CUuuid *) {
  *table = nullptr;
  return CUDA_ERROR_NOT_SUPPORTED;
}

CUresult cuDeviceGetCount(int *count) {
  DRIVER_CALL(cuDeviceGetCount);
  return attempt(call, state(), [&] { *count = deviceCount(); });
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
  DRIVER_CALL(cuDeviceGet);
  return attempt(call, ordinal < deviceCount() ? state() : CUDA_ERROR_INVALID_DEVICE,
                 [&] { *device = ordinal; });
}

CUresult cuDeviceGetName(char *name, int size, CUdevice) {
  DRIVER_CALL(cuDeviceGetName);
  return attempt(call, state(), [&] { std::snprintf(name, size, "Simulated GPU"); });
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice) {
  DRIVER_CALL(cuDeviceGetAttribute);
  return attempt(call, state(), [&] { *value = attributeValue(attribute); });
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
  DRIVER_CALL(cuDevicePrimaryCtxRetain);
  return attempt(call, state(), [&] { *context = primaryContext(device); });
}

CUresult cuDevicePrimaryCtxReset(CUdevice device) {
  const cuDevicePrimaryCtxReset_v2_params parameters{device};
  DRIVER_CALL(cuDevicePrimaryCtxReset_v2, &parameters);
  return attempt(call, state(), [&] { resetDevice(device); });
}

#if CUDA_VERSION >= 13000
CUresult cuCtxCreate(CUcontext *context, CUctxCreateParams *, unsigned, CUdevice device) {
#else
CUresult cuCtxCreate(CUcontext *context, unsigned, CUdevice device) {
#endif
  DRIVER_CALL(cuCtxCreate_v2);
  return attempt(call, state(),
                 [&] { contextStack().push_back(*context = createContext(device)); });
}

CUresult cuCtxDestroy(CUcontext context) {
  const cuCtxDestroy_v2_params parameters{context};
  DRIVER_CALL(cuCtxDestroy_v2, &parameters);
  return attempt(call, state(), [&] {
    destroyContext(context);
    std::erase(contextStack(), context);
  });
}

CUresult cuCtxGetCurrent(CUcontext *context) {
  DRIVER_CALL(cuCtxGetCurrent);
  return attempt(call, state(), [&] { *context = currentContext(); });
}

CUresult cuCtxSetCurrent(CUcontext context) {
  DRIVER_CALL(cuCtxSetCurrent);
  return attempt(call, state(), [&] { contextStack() = {context}; });
}

CUresult cuCtxPushCurrent(CUcontext context) {
  DRIVER_CALL(cuCtxPushCurrent_v2);
  require(context->alive, "a destroyed context was made current");
  return attempt(call, state(), [&] { contextStack().push_back(context); });
}

CUresult cuCtxPopCurrent(CUcontext *context) {
  DRIVER_CALL(cuCtxPopCurrent_v2);
  return attempt(call, contextState(), [&] {
    if (context)
      *context = currentContext();
    contextStack().pop_back();
  });
}

CUresult cuCtxSynchronize() {
  DRIVER_CALL(cuCtxSynchronize);
  if (option("log") && !(call.outer && call.outer->domain == CUPTI_CB_DOMAIN_RUNTIME_API))
    std::puts("cuCtxSynchronize");
  return attempt(call, contextState(), [] { synchronise(currentContext()); });
}

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
  DRIVER_CALL(cuStreamCreate);
  return attempt(call, contextState(), [&] {
    *stream = createStream();
    (*stream)->blocking = !(flags & CU_STREAM_NON_BLOCKING);
  });
}

CUresult cuStreamSynchronize(CUstream stream) {
  DRIVER_CALL(cuStreamSynchronize);
  return attempt(call, contextState(), [&] { synchronise(stream); });
}

CUresult cuMemAlloc(CUdeviceptr *memory, size_t bytes) {
  DRIVER_CALL(cuMemAlloc_v2);
  return attempt(call, contextState(), [&] { *memory = CUdeviceptr(std::calloc(bytes, 1)); });
}

CUresult cuMemFree(CUdeviceptr memory) {
  DRIVER_CALL(cuMemFree_v2);
  return attempt(call, contextState(), [&] { std::free(reinterpret_cast<void *>(memory)); });
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t bytes) {
  DRIVER_CALL(cuMemcpyHtoD_v2);
  return attempt(call, contextState(), [&] {
    copy(reinterpret_cast<void *>(to), from, bytes, CUPTI_ACTIVITY_MEMCPY_KIND_HTOD);
  });
}

CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t bytes) {
  DRIVER_CALL(cuMemcpyDtoH_v2);
  return attempt(call, contextState(), [&] {
    copy(to, reinterpret_cast<void *>(from), bytes, CUPTI_ACTIVITY_MEMCPY_KIND_DTOH);
  });
}

CUresult cuMemsetD8(CUdeviceptr memory, unsigned char value, size_t bytes) {
  DRIVER_CALL(cuMemsetD8_v2);
  return attempt(call, contextState(), [&] {
    submit(transfer(Work::Memset, bytes, CUPTI_ACTIVITY_MEMCPY_KIND_UNKNOWN), nullptr);
    std::memset(reinterpret_cast<void *>(memory), value, bytes);
  });
}

CUresult cuEventCreate(CUevent *event, unsigned) {
  DRIVER_CALL(cuEventCreate);
  return attempt(call, contextState(), [&] { *event = new CUevent_st; });
}

CUresult cuEventDestroy(CUevent event) {
  DRIVER_CALL(cuEventDestroy_v2);
  return attempt(call, state(), [&] { delete event; });
}

CUresult cuCtxRecordEvent(CUcontext context, CUevent event) {
  DRIVER_CALL(cuCtxRecordEvent);
  require(!context->captures, "a context's work was recorded during a capture, which that ruins");
  return attempt(call, state(), [&] { event->time = busyUntil(context); });
}

CUresult cuEventQuery(CUevent event) {
  DRIVER_CALL(cuEventQuery);
  return attempt(call, event->time > now() ? CUDA_ERROR_NOT_READY : state(), [] {});
}
