// Takes the back end's place in a build without the toolkit, and in the static runtime.
#include "runtime/device/CudaHooks.h"
#include "runtime/device/Source.h"
#include "runtime/device/cuda/library/Diagnosis.h"
#include "runtime/system/Loader.h"
#include "runtime/threads/Nvtx.h"

namespace pragmeter {

bool isNvtxToolAttached() { return false; }
void pushRange(const char *) {}
void popRange() {}

void hookCudaDriver() {}
bool deferCuda() { return false; }
void noteMissedCuda() { startCuda(); }

void startCuda() {
  noteDevices(std::string("GPU figures are unknown: ") +
              (isStaticallyLinked() ? "a static program cannot load CUPTI; link it without -static"
                                    : cupti::builtWithoutCuda));
}

} // namespace pragmeter
