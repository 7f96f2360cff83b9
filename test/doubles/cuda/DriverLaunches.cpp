// The double of libcuda: kernels and graphs.
#include "test/doubles/cuda/Driver.h"

#include <algorithm>
#include <fstream>
#include <utility>

using namespace cudadouble;

namespace {

CUresult launch(Call &call, CUfunction function, dim3 grid, dim3 block, unsigned sharedBytes,
                CUstream stream) {
  const uint64_t threads = uint64_t{block.x} * block.y * block.z;
  const bool fits = threads && threads <= 1024 && grid.x && grid.y && grid.z;
  return attempt(call, fits ? contextState() : CUDA_ERROR_INVALID_VALUE,
                 [&] { submit(kernel(function, grid, block, sharedBytes), stream); });
}

} // namespace

CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus *status) {
  DRIVER_CALL(cuStreamIsCapturing);
  if (contextState() != CUDA_SUCCESS)
    return attempt(call, contextState(), [] {});
  const bool implicit =
      currentContext()->blockingCaptures && (!stream || stream == CU_STREAM_LEGACY);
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
    resolve(stream)->context->blockingCaptures += resolve(stream)->blocking;
  });
}

CUresult cuStreamEndCapture(CUstream stream, CUgraph *graph) {
  DRIVER_CALL(cuStreamEndCapture);
  return attempt(call, resolve(stream)->capture ? contextState() : CUDA_ERROR_ILLEGAL_STATE, [&] {
    *graph = std::exchange(resolve(stream)->capture, nullptr);
    --resolve(stream)->context->captures;
    resolve(stream)->context->blockingCaptures -= resolve(stream)->blocking;
  });
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec *executable, CUgraph graph,
                                     unsigned long long flags) {
  const cuGraphInstantiateWithFlags_params parameters{executable, graph, flags};
  DRIVER_CALL(cuGraphInstantiateWithFlags, &parameters);
  return attempt(call, contextState(), [&] { *executable = new CUgraphExec_st{*graph}; });
}

CUresult cuGraphLaunch(CUgraphExec graph, CUstream stream) {
  const cuGraphLaunch_params parameters{graph, stream};
  DRIVER_CALL(cuGraphLaunch, &parameters);
  return attempt(call, contextState(), [&] { launchGraph(*graph, stream); });
}

// The image is PTX, from NVRTC or written by hand.
CUresult cuModuleLoadData(CUmodule *module, const void *image) {
  DRIVER_CALL(cuModuleLoadData);
  return attempt(call, contextState(),
                 [&] { *module = new CUmod_st{static_cast<const char *>(image)}; });
}

CUresult cuModuleLoad(CUmodule *module, const char *path) {
  DRIVER_CALL(cuModuleLoad);
  std::ifstream file(path, std::ios::binary);
  return attempt(call, file ? contextState() : CUDA_ERROR_FILE_NOT_FOUND,
                 [&] { *module = new CUmod_st{{std::istreambuf_iterator<char>(file), {}}}; });
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
  DRIVER_CALL(cuModuleGetFunction);
  const bool found = !module || module->image.find(name) != std::string::npos;
  return attempt(call, found ? contextState() : CUDA_ERROR_NOT_FOUND,
                 [&] { *function = new CUfunc_st{name}; });
}

CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache preference) {
  DRIVER_CALL(cuFuncSetCacheConfig);
  return attempt(call, contextState(), [&] { function->cachePreference = preference; });
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  DRIVER_CALL(cuFuncSetAttribute);
  const bool fits =
      attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES && value <= 227 << 10;
  return attempt(call, fits ? contextState() : CUDA_ERROR_INVALID_VALUE,
                 [&] { function->largeSharedMemory = value > 48 << 10; });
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

extern "C" CUresult cuLaunchKernel_ptsz(CUfunction function, unsigned gridX, unsigned gridY,
                                        unsigned gridZ, unsigned blockX, unsigned blockY,
                                        unsigned blockZ, unsigned sharedBytes, CUstream stream,
                                        void **arguments, void **extra) {
  const cuLaunchKernel_ptsz_params parameters{
      function, gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes, stream, arguments, extra};
  DRIVER_CALL(cuLaunchKernel_ptsz, &parameters, function->name.c_str());
  return launch(call, function, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes,
                perThread(stream));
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

CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
  DRIVER_CALL(cuFuncGetAttribute);
  return attempt(call, contextState(), [&] {
    *value = attribute == CU_FUNC_ATTRIBUTE_NUM_REGS            ? function->registers
             : attribute == CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES ? function->staticShared
                                                                : 0;
  });
}

CUresult cuKernelGetFunction(CUfunction *function, CUkernel kernel) {
  DRIVER_CALL(cuKernelGetFunction);
  return attempt(call, contextState(), [&] { *function = reinterpret_cast<CUfunction>(kernel); });
}

// Rough: it knows of threads and registers only.
CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function, int threads,
                                                     size_t) {
  DRIVER_CALL(cuOccupancyMaxActiveBlocksPerMultiprocessor);
  return attempt(call, contextState(), [&] {
    *blocks = std::min({32, 2048 / threads, 65536 / std::max(function->registers * threads, 1)});
  });
}
