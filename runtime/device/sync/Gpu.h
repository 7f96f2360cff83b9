// The `sync` clause.
#pragma once

#include <atomic>

namespace pragmeter {

/// How many CUDA streams are being captured into graphs, as far as CUPTI has told.
extern std::atomic<int> openCaptures;

/// Waits for the calling thread's current CUDA context. Does nothing in a program without one,
/// or during a capture, which a wait would ruin.
void waitForGpu();

} // namespace pragmeter
