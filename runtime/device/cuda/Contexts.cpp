#include "runtime/device/cuda/Contexts.h"

#include "runtime/device/cuda/Session.h"
#include "runtime/device/sync/Gpu.h"
#include "runtime/system/Clock.h"
#include "runtime/system/Mutex.h"

#include <algorithm>
#include <memory>
#include <tuple>
#include <unistd.h>
#include <vector>

namespace pragmeter::cupti {
namespace {

struct Context {
  CUcontext handle;
  uint32_t device;
};

// Never held during a CUDA call: the driver calls us with locks of its own.
constinit Mutex contextsMutex;
constinit std::vector<Context> *contexts = nullptr;
constinit std::atomic<const std::vector<Gpu> *> gpus = nullptr;

Gpu describe(int number) {
  Gpu gpu;
  CUdevice device = 0;
  if (library.cuDeviceGet(&device, number) != CUDA_SUCCESS)
    return gpu;
  library.cuDeviceGetName(gpu.name, sizeof gpu.name, device);
  const auto ask = [&](CUdevice_attribute attribute) {
    int value = 0;
    library.cuDeviceGetAttribute(&value, attribute, device);
    return value;
  };
  cudaOccDeviceProp &limits = gpu.limits;
  limits.computeMajor = ask(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
  limits.computeMinor = ask(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  limits.maxThreadsPerBlock = ask(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  limits.maxThreadsPerMultiprocessor = ask(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
  limits.regsPerBlock = ask(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK);
  limits.regsPerMultiprocessor = ask(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR);
  limits.warpSize = ask(CU_DEVICE_ATTRIBUTE_WARP_SIZE);
  limits.sharedMemPerBlock = ask(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK);
  limits.sharedMemPerMultiprocessor = ask(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR);
  limits.numSms = ask(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  limits.sharedMemPerBlockOptin = ask(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
  limits.reservedSharedMemPerBlock = ask(CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK);
  return gpu;
}

/// All of them, since a stream can take work to another device than the current one.
void readAllGpus() {
  int count = 0;
  library.cuDeviceGetCount(&count);
  auto described = std::make_unique<std::vector<Gpu>>();
  for (int number = 0; number < count; ++number)
    described->push_back(describe(number));
  if (const std::vector<Gpu> *none = nullptr; gpus.compare_exchange_strong(none, described.get()))
    std::ignore = described.release();
}

void waitUntil(CUcontext context, uint64_t deadline) {
  const InContext current(context);
  CUevent done = nullptr;
  if (!current.entered || library.cuEventCreate(&done, CU_EVENT_DISABLE_TIMING) != CUDA_SUCCESS)
    return;
  CUresult state = library.cuCtxRecordEvent(context, done);
  if (state == CUDA_SUCCESS)
    while ((state = library.cuEventQuery(done)) == CUDA_ERROR_NOT_READY &&
           monotonicNanoseconds() < deadline)
      usleep(100);
  // It returns at once now, but CUPTI completes its records in it.
  if (state == CUDA_SUCCESS)
    library.cuCtxSynchronize();
  library.cuEventDestroy_v2(done);
}

template <typename Wanted> void waitFor(Wanted wanted) {
  if (openCaptures || !library.cuCtxRecordEvent) // Waiting would ruin a capture.
    return;
  std::vector<Context> known;
  if (const std::scoped_lock lock(contextsMutex); contexts)
    known = *contexts;
  constexpr uint64_t patienceNanoseconds = 3'000'000'000;
  const uint64_t deadline = monotonicNanoseconds() + patienceNanoseconds;
  for (const Context &context : known)
    if (wanted(context))
      waitUntil(context.handle, deadline);
}

} // namespace

constinit std::atomic<uint32_t> destroyedContexts = 0;

const Gpu *gpuNumbered(uint32_t device) {
  const std::vector<Gpu> *all = gpus.load(std::memory_order_acquire);
  return all && device < all->size() ? &(*all)[device] : nullptr;
}

bool isKnown(CUcontext context) {
  const std::scoped_lock lock(contextsMutex);
  return contexts && std::ranges::count(*contexts, context, &Context::handle);
}

void addContext(CUcontext context) {
  uint32_t device = 0;
  if (library.cuptiGetDeviceId(context, &device) != CUPTI_SUCCESS)
    return;
  if (!gpus)
    readAllGpus();
  try {
    if (const Gpu *gpu = gpuNumbered(device); gpu && gpu->limits.computeMajor)
      checkCapability(gpu->limits.computeMajor, gpu->limits.computeMinor);
  } catch (const Failure &failure) {
    return abandonTracing(failure);
  }
  {
    const std::scoped_lock lock(contextsMutex);
    if (!contexts)
      contexts = new std::vector<Context>;
    if (std::ranges::count(*contexts, context, &Context::handle))
      return;
    contexts->push_back({context, device});
  }
  onContextInUse();
}

void removeContext(CUcontext context) {
  const std::scoped_lock lock(contextsMutex);
  if (contexts)
    std::erase_if(*contexts, [&](const Context &known) { return known.handle == context; });
  ++destroyedContexts;
}

void waitForContext(CUcontext context) {
  waitFor([&](const Context &known) { return known.handle == context; });
}

void waitForDevice(uint32_t device) {
  waitFor([&](const Context &known) { return known.device == device; });
}

void waitForAllContexts() {
  waitFor([](const Context &) { return true; });
}

} // namespace pragmeter::cupti
