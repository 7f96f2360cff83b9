#include "runtime/device/Source.h"

namespace pragmeter {

void startCuda() {
  noteDevices("GPU figures are unknown: this Pragmeter was built without the CUDA toolkit");
}

} // namespace pragmeter
