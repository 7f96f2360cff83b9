// The contexts that the program has given work to, and their devices.
#pragma once

#include "runtime/device/cuda/library/Library.h"
#include "runtime/device/cuda/library/Occupancy.h"

#include <atomic>

namespace pragmeter::cupti {

struct Gpu {
  char name[256] = "";
  cudaOccDeviceProp limits;
};

/// Null for a number that the driver has not told us of. Makes no CUDA call.
const Gpu *gpuNumbered(uint32_t device);

/// A handle can come back for another context, but only after this has risen.
extern std::atomic<uint32_t> destroyedContexts;

bool isKnown(CUcontext context);

// Call these inside OwnWork.
void addContext(CUcontext context);
void removeContext(CUcontext context);
/// These give up after a few seconds, because a kernel may be one that never ends.
void waitForContext(CUcontext context);
void waitForDevice(uint32_t device);
void waitForAllContexts();

/// Makes a context current for a while.
class InContext {
public:
  explicit InContext(CUcontext context)
      : entered(library.cuCtxPushCurrent_v2(context) == CUDA_SUCCESS) {}
  ~InContext() {
    if (CUcontext left = nullptr; entered)
      library.cuCtxPopCurrent_v2(&left);
  }
  InContext(const InContext &) = delete;
  InContext &operator=(const InContext &) = delete;

  const bool entered;
};

} // namespace pragmeter::cupti
