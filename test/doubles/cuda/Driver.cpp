// The double of libcuda.
#include "test/doubles/cuda/Machine.h"

#include <cstdio>
#include <cstring>
#include <utility>

using namespace cudadouble;

namespace {

CUresult state() {
  return hasShutDown()     ? CUDA_ERROR_DEINITIALIZED
         : isInitialised() ? CUDA_SUCCESS
                           : CUDA_ERROR_NOT_INITIALIZED;
}

CUresult contextState() {
  if (state() != CUDA_SUCCESS)
    return state();
  return !currentContext()         ? CUDA_ERROR_INVALID_CONTEXT
         : currentContext()->alive ? CUDA_SUCCESS
                                   : CUDA_ERROR_CONTEXT_IS_DESTROYED;
}

/// Runs `action` if `precondition` is no error.
template <typename Action> CUresult attempt(Call &call, CUresult precondition, Action action) {
  if (precondition == CUDA_SUCCESS)
    action();
  call.result = precondition;
  return precondition;
}

CUresult launch(Call &call, CUfunction function, dim3 grid, dim3 block, unsigned sharedBytes,
                CUstream stream) {
  const uint64_t threads = uint64_t{block.x} * block.y * block.z;
  const bool fits = threads && threads <= 1024 && grid.x && grid.y && grid.z;
  return attempt(call, fits ? contextState() : CUDA_ERROR_INVALID_VALUE,
                 [&] { submit(kernel(function, grid, block, sharedBytes), stream); });
}

int attributeValue(CUdevice_attribute attribute) {
  switch (attribute) {
  case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR:
    return 9;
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
  DRIVER_CALL(cuDevicePrimaryCtxReset_v2);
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
  DRIVER_CALL(cuCtxDestroy_v2);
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

CUresult cuStreamCreate(CUstream *stream, unsigned) {
  DRIVER_CALL(cuStreamCreate);
  return attempt(call, contextState(), [&] { *stream = createStream(); });
}

CUresult cuStreamSynchronize(CUstream stream) {
  DRIVER_CALL(cuStreamSynchronize);
  return attempt(call, contextState(), [&] { synchronise(stream); });
}

CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus *status) {
  DRIVER_CALL(cuStreamIsCapturing);
  if (contextState() != CUDA_SUCCESS)
    return attempt(call, contextState(), [] {});
  const bool implicit = currentContext()->captures && (!stream || stream == CU_STREAM_LEGACY);
  return attempt(call, implicit ? CUDA_ERROR_STREAM_CAPTURE_IMPLICIT : CUDA_SUCCESS, [&] {
    *status =
        resolve(stream)->capture ? CU_STREAM_CAPTURE_STATUS_ACTIVE : CU_STREAM_CAPTURE_STATUS_NONE;
  });
}

CUresult cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode) {
  DRIVER_CALL(cuStreamBeginCapture_v2);
  return attempt(call, contextState(), [&] {
    resolve(stream)->capture = new CUgraph_st;
    ++resolve(stream)->context->captures;
  });
}

CUresult cuStreamEndCapture(CUstream stream, CUgraph *graph) {
  DRIVER_CALL(cuStreamEndCapture);
  return attempt(call, resolve(stream)->capture ? contextState() : CUDA_ERROR_ILLEGAL_STATE, [&] {
    *graph = std::exchange(resolve(stream)->capture, nullptr);
    --resolve(stream)->context->captures;
  });
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec *executable, CUgraph graph, unsigned long long) {
  DRIVER_CALL(cuGraphInstantiateWithFlags);
  return attempt(call, contextState(), [&] { *executable = new CUgraphExec_st{*graph}; });
}

CUresult cuGraphLaunch(CUgraphExec graph, CUstream stream) {
  const cuGraphLaunch_params parameters{graph, stream};
  DRIVER_CALL(cuGraphLaunch, &parameters);
  return attempt(call, contextState(), [&] { launchGraph(*graph, stream); });
}

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
  DRIVER_CALL(cuModuleLoadData);
  return attempt(call, contextState(), [&] { *module = CUmodule(image); });
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
  DRIVER_CALL(cuModuleGetFunction);
  // The image is PTX, from NVRTC or written by hand.
  const bool found = !module || std::strstr(reinterpret_cast<const char *>(module), name);
  return attempt(call, found ? contextState() : CUDA_ERROR_NOT_FOUND,
                 [&] { *function = new CUfunc_st{name}; });
}

CUresult cuMemAlloc(CUdeviceptr *memory, size_t bytes) {
  DRIVER_CALL(cuMemAlloc_v2);
  return attempt(call, contextState(), [&] { *memory = CUdeviceptr(std::calloc(bytes, 1)); });
}

CUresult cuMemFree(CUdeviceptr memory) {
  DRIVER_CALL(cuMemFree_v2);
  return attempt(call, contextState(), [&] { std::free(reinterpret_cast<void *>(memory)); });
}

CUresult cuLaunchKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ,
                        unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedBytes,
                        CUstream stream, void **arguments, void **extra) {
  const cuLaunchKernel_params parameters{function, gridX,       gridY,  gridZ,     blockX, blockY,
                                         blockZ,   sharedBytes, stream, arguments, extra};
  DRIVER_CALL(cuLaunchKernel, &parameters, function->name.c_str());
  return launch(call, function, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes,
                stream);
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned gridX, unsigned gridY,
                                   unsigned gridZ, unsigned blockX, unsigned blockY,
                                   unsigned blockZ, unsigned sharedBytes, CUstream stream,
                                   void **arguments) {
  const cuLaunchCooperativeKernel_params parameters{
      function, gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes, stream, arguments};
  DRIVER_CALL(cuLaunchCooperativeKernel, &parameters, function->name.c_str());
  return launch(call, function, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes,
                stream);
}

CUresult cuLaunchKernelEx(const CUlaunchConfig *config, CUfunction function, void **arguments,
                          void **extra) {
  const cuLaunchKernelEx_params parameters{config, function, arguments, extra};
  DRIVER_CALL(cuLaunchKernelEx, &parameters, function->name.c_str());
  return launch(call, function, {config->gridDimX, config->gridDimY, config->gridDimZ},
                {config->blockDimX, config->blockDimY, config->blockDimZ}, config->sharedMemBytes,
                config->hStream);
}
