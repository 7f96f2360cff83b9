// Theoretical occupancy, by the toolkit's own calculator.
#pragma once

#include <cstdint>
#include <cuda_occupancy.h>

namespace pragmeter::cupti {

/// What a launch asks of a multiprocessor.
struct Demand {
  uint32_t device = UINT32_MAX;
  int threads = 0, registers = 0, staticShared = 0, dynamicShared = 0;
  int cacheConfig = 0; ///< A CUfunc_cache.
  int carveout = SHAREDMEM_CARVEOUT_DEFAULT;

  bool operator==(const Demand &) const = default;
};

// Both give the share of a multiprocessor's warps, from 0 to 1, and -1 if it is unknown.
float occupancy(const cudaOccDeviceProp &limits, const Demand &demand);
float occupancy(const cudaOccDeviceProp &limits, int threads, int blocksAtOnce);

} // namespace pragmeter::cupti
