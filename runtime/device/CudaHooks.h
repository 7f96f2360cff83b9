// Defined in runtime/device/cuda, and called inside an OverheadGuard scope. They may throw
// bad_alloc.
#pragma once

namespace pragmeter {

/// Asks the driver, which may be loaded later or never, to call noticeCuda() as it starts.
void hookCudaDriver();
/// For a program that has CUDA in it. False if there is no start of the driver to wait for.
bool deferCuda();
/// Called once, when the program starts the driver or is about to.
void startCuda();
/// The driver is loaded, and startCuda() was never called.
void noteMissedCuda();

} // namespace pragmeter
