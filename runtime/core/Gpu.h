// The `sync` clause.
#pragma once

namespace pragmeter {

/// Waits for the calling thread's current CUDA context. Does nothing in a program without one.
void waitForGpu();

} // namespace pragmeter
