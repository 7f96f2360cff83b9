// The `sync` clause.
#pragma once

#include "runtime/system/ForModules.h"

#include <atomic>

namespace pragmeter {

/// How many CUDA streams are being captured into graphs, as far as CUPTI has told.
PRAGMETER_FOR_MODULES extern std::atomic<int> openCaptures;

/// Waits for the calling thread's current CUDA context. Does nothing in a program without one,
/// or during a capture, which a wait would ruin.
void waitForGpu();

} // namespace pragmeter
