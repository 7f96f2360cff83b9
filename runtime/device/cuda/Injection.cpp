#include "runtime/device/cuda/injected/Injection.h"

#include "runtime/device/Source.h"
#include "runtime/device/cuda/CallRegions.h"
#include "runtime/device/cuda/DriverHook.h"
#include "runtime/device/cuda/Tracer.h"
#include "runtime/process/Process.h"
#include "runtime/system/Clock.h"
#include "runtime/system/SystemCalls.h"

#include <unistd.h>

using namespace pragmeter;
using namespace pragmeter::cupti;

void pragmeter_cuda_starts() {
  // The runtime's own start may get here, through PAPI, and cannot be waited for.
  if (!isMeasuring())
    return;
  *inDriverHook = true;
  noticeCuda();
  *inDriverHook = false;
}

void pragmeter_inject_cuda() {
  wantsCallRegions = true;
  pragmeter_cuda_starts();
  // If CUPTI fails there will be no region, but the profile must still come, to say why.
  attachThread();
}

int pragmeter_time_nvrtc(pragmeter_nvrtc_compile *compile, void *program, int count,
                         const char *const *options) {
  if (!isMeasuring())
    return compile(program, count, options);
  CallRegion region = CallRegion::openSetUp("nvrtcCompileProgram");
  const uint64_t start = readClock();
  const int result = compile(program, count, options);
  if (region && tracerRuns()) {
    const HostRecord record{currentCharge(), uint32_t(kernelThreadId()),
                            HostActivity::Initialisation, start, readClock()};
    Delivery().add(record);
  }
  region.close();
  return result;
}
