// All that calls CUPTI or NVTX is in cuda.so, which a program loads only if it uses CUDA or runs
// under Nsight Systems.
#pragma once

#include "runtime/system/Clock.h"
#include "runtime/system/ForModules.h"

#include <string>

namespace pragmeter::cupti {

/// What cuda.so gives the library.
struct Tracer {
  /// The driver will probably start.
  void (*expect)() noexcept;
  /// `began` is when the library set about it. False, with the reason in `problem`, if it fails.
  bool (*start)(Instant clock, uint64_t began, std::string &problem) noexcept;
  bool (*isTracing)() noexcept;
  /// NVTX is a header, which loads the attached tool on first use.
  int (*pushRange)(const char *name);
  int (*popRange)();
};

// In the library.
bool tracerRuns();
PRAGMETER_FOR_MODULES bool isThreadMeasured();
/// The C++ library's record of the calling thread's exceptions.
PRAGMETER_FOR_MODULES void *exceptionsOfThread();

} // namespace pragmeter::cupti
