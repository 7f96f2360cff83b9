#include "runtime/device/cuda/library/Occupancy.h"

namespace pragmeter::cupti {

float occupancy(const cudaOccDeviceProp &limits, const Demand &demand) {
  cudaOccFuncAttributes kernel;
  kernel.maxThreadsPerBlock = INT_MAX;
  kernel.numRegs = demand.registers;
  kernel.sharedSizeBytes = demand.staticShared;
  // The kernel ran, so it was allowed the shared memory that it had.
  kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
  kernel.maxDynamicSharedSizeBytes = demand.dynamicShared;
  kernel.numBlockBarriers = 1;
  cudaOccDeviceState preference;
  preference.cacheConfig = cudaOccCacheConfig(demand.cacheConfig);
  preference.carveoutConfig = demand.carveout;
  cudaOccResult result{};
  if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &limits, &kernel, &preference,
                                              demand.threads, demand.dynamicShared))
    return -1;
  return occupancy(limits, demand.threads, result.activeBlocksPerMultiprocessor);
}

float occupancy(const cudaOccDeviceProp &limits, int threads, int blocksAtOnce) {
  if (blocksAtOnce <= 0 || limits.warpSize <= 0 || limits.maxThreadsPerMultiprocessor <= 0)
    return -1;
  const int warps = (threads + limits.warpSize - 1) / limits.warpSize;
  return float(blocksAtOnce * warps * limits.warpSize) / float(limits.maxThreadsPerMultiprocessor);
}

} // namespace pragmeter::cupti
