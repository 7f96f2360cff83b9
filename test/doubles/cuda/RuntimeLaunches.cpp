// The double of libcudart: kernels and graphs, and the calls that compilers emit for them.
#include "test/doubles/cuda/Runtime.h"

#include <unordered_map>

using namespace cudadouble;

extern "C" decltype(cuLaunchKernel) cuLaunchKernel_ptsz;

namespace {

struct Configuration {
  dim3 grid, block;
  size_t sharedBytes;
  cudaStream_t stream;
};
// The arguments of a launch may launch kernels themselves.
constinit thread_local Configuration configurations[8] = {};
constinit thread_local int pendingConfigurations = 0;

/// By the address of the host stub. Only static constructors add to it.
std::unordered_map<const void *, CUfunc_st> &functions() {
  static auto &registered = *new std::unordered_map<const void *, CUfunc_st>;
  return registered;
}

CUfunction functionAt(const void *stub) {
  const auto found = functions().find(stub);
  require(found != functions().end(), "a kernel was used that is not registered");
  return &found->second;
}

cudaError_t launch(Call &call, CUfunction function, const Configuration &launch, void **arguments,
                   decltype(&cuLaunchKernel) inDriver = cuLaunchKernel) {
  return inContext(call, [&] {
    return inDriver(function, launch.grid.x, launch.grid.y, launch.grid.z, launch.block.x,
                    launch.block.y, launch.block.z, launch.sharedBytes, launch.stream, arguments,
                    nullptr);
  });
}

} // namespace

extern "C" {

void **__cudaRegisterFatBinary(void *binary) { return static_cast<void **>(binary); }
void __cudaRegisterFatBinaryEnd(void **) {}
void __cudaUnregisterFatBinary(void **) {}
char __cudaInitModule(void **) { return 1; }
void __cudaRegisterVar(void **, char *, char *, const char *, int, size_t, int, int) {}

void __cudaRegisterFunction(void **, const char *stub, char *, const char *name, int, uint3 *,
                            uint3 *, dim3 *, dim3 *, int *) {
  functions()[stub].name = name;
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes,
                                     cudaStream_t stream) {
  configurations[pendingConfigurations++] = {grid, block, sharedBytes, stream};
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedBytes, void *stream) {
  require(pendingConfigurations, "a kernel's stub was called with no launch configuration");
  const Configuration &configuration = configurations[--pendingConfigurations];
  *grid = configuration.grid;
  *block = configuration.block;
  *sharedBytes = configuration.sharedBytes;
  *static_cast<cudaStream_t *>(stream) = configuration.stream;
  return cudaSuccess;
}

cudaError_t __cudaGetKernel(cudaKernel_t *handle, const void *stub) {
  *handle = reinterpret_cast<cudaKernel_t>(functionAt(stub));
  return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(cudaKernel_t handle, dim3 grid, dim3 block, void **arguments,
                               size_t sharedBytes, cudaStream_t stream) {
  auto *function = reinterpret_cast<CUfunction>(handle);
  RUNTIME_CALL(cudaLaunchKernel, 7000, nullptr, function->name.c_str());
  return launch(call, function, {grid, block, sharedBytes, stream}, arguments);
}

// What `nvcc --default-stream per-thread` calls.
cudaError_t __cudaLaunchKernel_ptsz(cudaKernel_t handle, dim3 grid, dim3 block, void **arguments,
                                    size_t sharedBytes, cudaStream_t stream) {
  auto *function = reinterpret_cast<CUfunction>(handle);
  RUNTIME_CALL(cudaLaunchKernel_ptsz, 7000, nullptr, function->name.c_str());
  return launch(call, function, {grid, block, sharedBytes, stream}, arguments, cuLaunchKernel_ptsz);
}

cudaError_t cudaLaunchKernel_ptsz(const void *stub, dim3 grid, dim3 block, void **arguments,
                                  size_t sharedBytes, cudaStream_t stream) {
  return __cudaLaunchKernel_ptsz(reinterpret_cast<cudaKernel_t>(functionAt(stub)), grid, block,
                                 arguments, sharedBytes, stream);
}

} // extern "C"

cudaError_t cudaLaunchKernel(const void *stub, dim3 grid, dim3 block, void **arguments,
                             size_t sharedBytes, cudaStream_t stream) {
  return __cudaLaunchKernel(reinterpret_cast<cudaKernel_t>(functionAt(stub)), grid, block,
                            arguments, sharedBytes, stream);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *stub,
                                void **arguments) {
  RUNTIME_CALL(cudaLaunchKernelExC, 11060, nullptr, functionAt(stub)->name.c_str());
  return launch(call, functionAt(stub),
                {config->gridDim, config->blockDim, config->dynamicSmemBytes, config->stream},
                arguments);
}

cudaError_t cudaLaunchCooperativeKernel(const void *stub, dim3 grid, dim3 block, void **arguments,
                                        size_t sharedBytes, cudaStream_t stream) {
  RUNTIME_CALL(cudaLaunchCooperativeKernel, 9000, nullptr, functionAt(stub)->name.c_str());
  return inContext(call, [&] {
    return cuLaunchCooperativeKernel(functionAt(stub), grid.x, grid.y, grid.z, block.x, block.y,
                                     block.z, sharedBytes, stream, arguments);
  });
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t *function, const void *stub) {
  RUNTIME_CALL(cudaGetFuncBySymbol, 11000);
  return inContext(call, [&] { *function = functionAt(stub); });
}

cudaError_t cudaFuncSetCacheConfig(const void *stub, cudaFuncCache preference) {
  RUNTIME_CALL(cudaFuncSetCacheConfig, 3020);
  return inContext(call, [&] { functionAt(stub)->cachePreference = preference; });
}

cudaError_t cudaFuncSetAttribute(const void *stub, cudaFuncAttribute attribute, int value) {
  RUNTIME_CALL(cudaFuncSetAttribute, 9000);
  return inContext(call, [&] {
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout)
      functionAt(stub)->carveout = value;
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize)
      functionAt(stub)->largeSharedMemory = true;
  });
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  RUNTIME_CALL(cudaStreamBeginCapture, 10000);
  return inContext(call, [&] { return cuStreamBeginCapture(stream, CUstreamCaptureMode(mode)); });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
  RUNTIME_CALL(cudaStreamEndCapture, 10000);
  return inContext(call, [&] { return cuStreamEndCapture(stream, graph); });
}

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned) {
  RUNTIME_CALL(cudaGraphCreate, 10000);
  return inContext(call, [&] { *graph = new CUgraph_st; });
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *, size_t,
                                   const cudaKernelNodeParams *launch) {
  RUNTIME_CALL(cudaGraphAddKernelNode, 10000);
  return inContext(call, [&] {
    graph->nodes.push_back(kernel(functionAt(launch->func), launch->gridDim, launch->blockDim,
                                  launch->sharedMemBytes));
    *node = reinterpret_cast<cudaGraphNode_t>(graph->nodes.size());
  });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                 unsigned long long flags) {
  RUNTIME_CALL(cudaGraphInstantiate, 12000);
  return inContext(call, [&] { return cuGraphInstantiateWithFlags(executable, graph, flags); });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t graph, cudaStream_t stream) {
  RUNTIME_CALL(cudaGraphLaunch, 10000);
  return inContext(call, [&] { return cuGraphLaunch(graph, stream); });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  RUNTIME_CALL(cudaGraphDestroy, 10000);
  return inContext(call, [&] { delete graph; });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t graph) {
  RUNTIME_CALL(cudaGraphExecDestroy, 10000);
  return inContext(call, [&] { return cuGraphExecDestroy(graph); });
}
