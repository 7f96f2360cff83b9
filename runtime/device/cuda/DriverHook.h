// CUPTI starts when the program starts the driver, and no sooner: starting it may start the driver,
// and until then the program is free to fork or to set CUDA_VISIBLE_DEVICES. The driver tells us,
// whoever loaded it, by calling the library that CUDA_INJECTION64_PATH names.
#pragma once

#include "runtime/system/PerThread.h"

#include <string>

namespace pragmeter::cupti {

/// Whether this thread is inside the driver's call to us.
extern PerThread<bool> inDriverHook;

/// False if it had started before the runtime was loaded.
bool driverIsAwaited();
/// Why the driver has started without telling us, with the remedy. Empty if it has not.
std::string whyHookWasMissed();

} // namespace pragmeter::cupti
